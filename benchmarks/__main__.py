import argparse
import os
import sys
import tempfile
from contextlib import ExitStack

from benchmarks.databases import scratch_database
from rpgsite.bootstrap import ensure_dependencies

# Read before Django starts, which the list of names must wait for.
DATABASE = argparse.ArgumentParser("python3 -m benchmarks", add_help=False)
DATABASE.add_argument(
    "--postgres", metavar="URL", help="use scratch databases on this server, and drop them afterwards"
)


def main() -> None:
    # Never a real site's data or settings.
    for name in [name for name in os.environ if name.startswith("RPGSITE_") or name == "DATABASE_URL"]:
        del os.environ[name]
    server = DATABASE.parse_known_args()[0].postgres
    if server is not None:
        if not server.startswith(("postgres://", "postgresql://")):
            DATABASE.error("--postgres must look like postgres://user:password@host/name.")
        os.environ["DATABASE_URL"] = server  # so that the bootstrap sees to the driver
    ensure_dependencies(["-m", "benchmarks", *sys.argv[1:]])
    with ExitStack() as scratch:
        folder = tempfile.TemporaryDirectory(prefix="rpgsite-benchmarks-", ignore_cleanup_errors=True)
        os.environ.update(RPGSITE_DATA_DIR=scratch.enter_context(folder), DJANGO_SETTINGS_MODULE="rpgsite.settings")
        if server:
            import psycopg

            try:
                os.environ["DATABASE_URL"] = scratch.enter_context(scratch_database(server))
            except psycopg.Error as error:
                sys.exit(f"Cannot make a scratch database: {error}")
        measure()


def measure() -> None:
    import django

    django.setup()
    from benchmarks import (
        cpu,
        crowds,
        failover,
        fairness,
        growing,
        learning,
        library,
        morning,
        nginx,
        pictures,
        questions,
        raids,
        records,
        sites,
        stories,
        teacher_pages,
        teaching,
        term,
        upkeep,
    )
    from game.upkeep.prepare import prepare_site

    # They share one database, so those that fill it come last.
    in_order = [sites.many_worlds, cpu.turns, cpu.languages, cpu.catalogue, cpu.long_run]
    in_order += [crowds.logins, crowds.school, crowds.soak, crowds.memory, crowds.carried]
    in_order += [questions.answering, questions.question_bank, questions.question_preview, questions.question_reading]
    in_order += [pictures.new_picture, pictures.photographs]
    in_order += [raids.raid_turns, raids.ten_raids, failover.two_servers]
    in_order += [teaching.sheets, teaching.previews, fairness.big_shop, records.simulator]
    in_order += [
        stories.variety,
        stories.story_balance,
        term.term,
        growing.growing,
        morning.morning,
        learning.long_memory,
        learning.learning,
        learning.many_topics,
        learning.open_pages,
        library.library,
        teacher_pages.teacher_pages,
    ]
    in_order += [fairness.deleting, fairness.copying, fairness.greedy, records.dice, records.leaderboard]
    in_order += [upkeep.bytes_a_turn, upkeep.pruning, upkeep.daily_backup]
    by_name = {each.__name__: each for each in in_order}
    parser = argparse.ArgumentParser(
        DATABASE.prog, parents=[DATABASE], description="With no name, runs all: about an hour and a half."
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(by_name))
    options = parser.parse_args()
    if not (options.postgres and nginx.PROGRAM):
        del by_name["two_servers"]
        if "two_servers" in options.names:
            parser.error("two_servers needs --postgres, and nginx to be installed.")
    names = options.names or list(by_name)
    if unknown := set(names) - set(by_name):
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    prepare_site()
    for name in filter(names.__contains__, by_name):
        for what, figure in by_name[name]():
            print(f"{what}: {figure}", flush=True)


if __name__ == "__main__":
    main()
