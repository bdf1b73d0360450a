import argparse
import os
import sys
import tempfile

from rpgsite.bootstrap import ensure_dependencies


def main() -> None:
    ensure_dependencies(["-m", "benchmarks", *sys.argv[1:]])
    # Never a real site's data or settings.
    for name in [name for name in os.environ if name.startswith("RPGSITE_") or name == "DATABASE_URL"]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="rpgsite-benchmarks-", ignore_cleanup_errors=True) as folder:
        os.environ.update(RPGSITE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="rpgsite.settings")
        measure()


def measure() -> None:
    import django

    django.setup()
    from benchmarks import cpu, crowds, fairness, learning, questions, raids, records, teaching
    from game.upkeep.prepare import prepare_site

    # They share one database, so those that fill it come last.
    in_order = [cpu.turns, cpu.languages, cpu.catalogue, cpu.long_run, crowds.logins, crowds.school, crowds.soak]
    in_order += [questions.answering, questions.question_bank, questions.question_preview]
    in_order += [raids.raid_turns, raids.ten_raids]
    in_order += [teaching.sheets, teaching.previews, fairness.big_shop, records.simulator]
    in_order += [learning.learning, learning.open_pages]
    in_order += [fairness.deleting, fairness.copying, fairness.greedy, records.dice, records.leaderboard]
    by_name = {each.__name__: each for each in in_order}
    parser = argparse.ArgumentParser(
        "python3 -m benchmarks", description="With no name, runs all: half an hour or more."
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(by_name))
    names = parser.parse_args().names or list(by_name)
    if unknown := set(names) - set(by_name):
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    prepare_site()
    for name in filter(names.__contains__, by_name):
        for what, figure in by_name[name]():
            print(f"{what}: {figure}", flush=True)


if __name__ == "__main__":
    main()
