"""What any release stored opens, whole, in this one. Each folder here is one release's data: never edit one."""

import json
import sqlite3
import subprocess
import sys
import tomllib
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from rpgsite.bootstrap import CHECKOUT
from tests.releases.seen import seen_by
from tests.servers import Site
from tests.visitors import HttpVisitor

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/site.sql"))
MENUS = ["main", "ambush", "battle", "duel", "wild"]
# Homework and raids lapse by the clock.
AS_IF_TODAY = """
from datetime import timedelta
from django.utils import timezone
Homework.objects.update(due=timezone.localdate() + timedelta(days=1))
Raid.objects.update(played_at=timezone.now())
"""


@pytest.fixture(
    scope="module",
    params=[*RELEASES, pytest.param(None, marks=pytest.mark.slow)],
    ids=lambda each: each.name if each else "unreleased",
)
def release(request, tmp_path_factory):
    """A release's folder, or one recorded just now, so that `record` is known to work before it is needed."""
    if request.param:
        return request.param
    folder = tmp_path_factory.mktemp("release") / "unreleased"
    subprocess.run([sys.executable, "-m", "tests.releases.record", folder], cwd=CHECKOUT, check=True)
    return folder


def backup_of(release, path):
    """The backup format is spelled out here on purpose, apart from the code that writes it."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript((release / "site.sql").read_text(encoding="utf-8"))
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        counts = {name: database.execute(f"SELECT COUNT(*) FROM {name}").fetchone()[0] for name in tables}
    data = bytearray(path.read_bytes())
    data[68:72] = b"C&D1"
    data[60:64] = zlib.crc32(data[:60] + data[64:]).to_bytes(4)
    path.write_bytes(data)
    return {name: count for name, count in counts.items() if name.startswith("game_")}


def check_every_row_is_there(site, release, counts):
    assert all(counts.values()), "the dump must use every table"
    added = {}
    if release.name == "1.0":  # an upgrade from it adds The Quest, and changes no other world
        ((quest,),) = site.sql("SELECT id FROM game_world WHERE built_in = 'quest'")
        added = dict.fromkeys(("game_item", "game_creature", "game_scene", "game_season"), f"WHERE world_id <> {quest}")
        added["game_world"] = f"WHERE id <> {quest}"
        assert site.sql("SELECT built_in FROM game_world WHERE crossroads OR offers_perks OR featured") == [("quest",)]
    if release.name == "1.1":  # its four generated topics, and its changes to topics, now have rows in plans
        added = {
            "game_change": "WHERE model <> 'planentry'",
            "game_topic": "JOIN game_planentry ON topic_id = game_topic.id",
            "game_creature": "WHERE story_id IS NULL AND NOT rare AND week IS NULL",
            "game_scene": "WHERE story_id IS NULL",
        }
        # Both copies of The Quest have gained the stories.
        assert site.sql("SELECT COUNT(*) FROM game_story GROUP BY world_id") == [(3,), (3,)]
    assert {table: site.sql(f"SELECT COUNT(*) FROM {table} {added.get(table, '')}")[0][0] for table in counts} == counts


def check_accounts_are_dated_by_their_play(site):
    """Old releases did not note when an account was used. A day's leeway allows for the time zone."""
    last_play = "SELECT date(MAX(played_at)) FROM game_player WHERE account_id = game_account.id AND NOT is_staff"
    gaps = site.sql(f"SELECT julianday(used_on) - julianday(COALESCE(({last_play}), date())) FROM game_account")
    assert {abs(gap) <= 1 for (gap,) in gaps} == {True}


def check_the_quest_class(site, release, slug):
    """Its files still say what is stored, everybody sees what they saw, and runs and the raid go on."""
    check_nothing_would_change(site, slug, sorted(release.glob("questions.*")))
    site.python(AS_IF_TODAY)
    seen = json.loads((release / "seen.json").read_text(encoding="utf-8"))
    visitors = {name: HttpVisitor(site.servers[-1].url) for name in seen}
    now = {name: seen_by(name, visitor, slug) for name, visitor in visitors.items()}
    if release.name == "1.1":  # those who had been in its raid have a badge that it lacked
        raiders = [each["me"]["badge"] for each in now.values() if "raider" in each.get("me", {}).get("badge", ())]
        assert raiders
        for badges in raiders:
            badges.remove("raider")
    assert now == seen
    for name, pupil in visitors.items():
        if name != "Deputy":
            play_a_few_turns(pupil.get(pupil.get("/").one("[data-raid-link]")["href"]))
        if "menu" in seen[name].get("run", {}):
            play_a_few_turns(pupil.get(f"/worlds/{slug}/"))


def check_last_years_class(site, head, slug):
    """It is still archived, and its pruned run keeps its score."""
    ((run, score),) = site.sql("SELECT id, score FROM game_player WHERE pruned_at IS NOT NULL")
    assert head.get(f"/worlds/{slug}/leaderboard/").values("data-score") == [str(score)]
    assert "journal has gone" in head.get(f"/runs/{run}/journal/").text
    assert "Bring the class back" in head.get("/teach/").link("6A").text


def play_a_few_turns(page):
    for _ in range(3):
        if not page.ended:
            turn, page = page.turn, page.choose(page.choices[0], answer="12")
            assert page.ended or page.turn == turn + 1


def run_commands(site, *commands):
    """All in one process, since starting one takes a second. Gives what they printed."""
    calls = "".join(f"call_command(*{list(map(str, command))!r})\n" for command in commands)
    return site.python("from django.core.management import call_command\n" + calls)


def check_nothing_would_change(site, slug, sheets):
    printed = run_commands(site, *(("import_sheet", slug, sheet.stem, sheet) for sheet in sheets))
    assert printed.count("Imported: 0 new, 0 changed") == len(sheets) == 2


EXPORTED = """
from django.db import transaction
from django.core.management import call_command

# Public worlds share the site's plan, so each file is imported into an empty one, and then taken out again.
for number, file in enumerate({files!r}):
    with transaction.atomic():
        PlanEntry.objects.of(None).delete()
        call_command("import_world", file)
        call_command("export_world", World.objects.latest("pk").slug, f"{folder}/{{number}}.toml")
        transaction.set_rollback(True)
call_command("export_world", {slug!r}, "{folder}/stored.toml")
"""


def read_world(file):
    """Without its name, which an import may number, and with its topics in the order of their names."""
    world = tomllib.loads(file.read_text(encoding="utf-8"))
    world["topics"].sort(key=lambda each: (each["name"], "generator" in each))
    return {name: value for name, value in world.items() if name not in ("name", "format_version")}


def holds(new, old):
    """Whether all that was in an old file is in a new one, which may have more fields, and added stories."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        added = all({"story", "rare", "week"} & set(row) for row in new[len(old) :])
        return len(new) >= len(old) and added and all(map(holds, new, old))
    return new == old


def check_the_worlds_files(site, release, quest_slug):
    files = sorted(release.glob("*.toml"))
    site.python(EXPORTED.format(files=list(map(str, files)), folder=site.folder, slug=quest_slug))
    stored, *imported = (read_world(site.folder / f"{name}.toml") for name in ("stored", *range(len(files))))
    for file, new in zip(files, imported, strict=True):
        assert holds(new, read_world(file)), file.name
    # A new field must take the same value in an old file as the migration gave it in an old row.
    assert imported[files.index(release / "world.toml")] == stored


def check_it_is_whole_and_plays_on(site, release, counts):
    check_every_row_is_there(site, release, counts)
    slug, *later = (slug for (slug,) in site.sql("SELECT slug FROM game_world WHERE classroom_id > 0 ORDER BY id"))
    check_nothing_would_change(site, slug, [release / "items.csv", release / "creatures.csv"])
    server = site.serve()
    for menu in MENUS:
        pupil = HttpVisitor(server.url)
        pupil.log_in(menu)
        page = pupil.get(f"/worlds/{slug}/")
        assert (page.menu, page.stat("gold")) == (menu, 9350)
        assert "Wearing it" in page.go_to("inventory").text
        if menu == "duel":  # whom an old run met is read from its journal
            assert "out_the_door" in pupil.get("/me/").values("data-badge")
            assert page.texts("#scene-title")[0] in pupil.get("/me/").values("data-found")
        while not page.ended:
            page = page.play_on()
        assert "You buy Sword of Diligence for 650 gold" in page.link("Transcript").html
    head = HttpVisitor(server.url)
    head.log_in("Head")
    assert head.get(f"/worlds/{slug}/leaderboard/?season=1").values("data-score") == ["18"]
    assert "price 650 → 700" in head.get("/admin/game/changeset/1/change/").submit().text
    assert head.get("/teach/classes/new/").submit(name="New ids work").values("data-join-code")
    if later:  # release 1.0 had none of these
        check_the_quest_class(site, release, later[0])
        check_last_years_class(site, head, later[1])
        check_the_worlds_files(site, release, later[0])


@pytest.fixture
def restored(release, tmp_path):
    counts = backup_of(release, tmp_path / "backup")
    with closing(Site(tmp_path / "old", sqlite=True)) as site:
        result = site.manage("restore", tmp_path / "backup")
        assert result.returncode == 0, result.stderr
        yield site, counts


def test_an_old_site_is_migrated_and_plays_on(restored, release):
    site, counts = restored
    if release.name in ("1.0", "1.1"):
        check_accounts_are_dated_by_their_play(site)
    check_it_is_whole_and_plays_on(site, release, counts)


WAS_EXACT = """
UPDATE game_topic SET exact = 1 WHERE name = 'Capitals';
UPDATE game_change SET after = replace(after, '"exact": false', '"exact": true') WHERE name = 'Capitals';
UPDATE game_player SET interruptions = replace(interruptions, '"exact":false', '"exact":true');
UPDATE game_question SET "right" = 'Lima' || char(10) || 'a => "b"␤c', text = 'In {{Perú}}?' WHERE id = 1;
UPDATE game_raider SET given = '["80"]' WHERE id = 1;
"""
SWITCHES = """
print(sorted(Topic.objects.filter(generator="").values_list("name", "exact_accents", "exact_capitals")[:2]))
print([Change.objects.get(model="topic", row_id=5).after[f"exact_{n}"] for n in ("accents", "capitals")])
print([Player.objects.get(pk=8).interruptions[-1]["notes"]["asked"][name] for name in ("accents", "capitals")])
print(Change.objects.filter(after__has_key="exact").count() + Raider.objects.filter(asked__has_key="exact").count())
asked = (question := Question.objects.get(pk=1)).asked(question.topic)
print(asked.kind, ascii(asked.text), asked.right, Change.objects.get(model="question", row_id=1).after["wrong"])
print([Raider.objects.get(pk=pk).given for pk in (1, 2)])
"""


def test_a_topic_that_was_exact_has_both_switches_and_lines_become_lists(tmp_path):
    (tmp_path / "site.sql").write_text((RELEASES[1] / "site.sql").read_text(encoding="utf-8") + WAS_EXACT, "utf-8")
    backup_of(tmp_path, tmp_path / "backup")
    with closing(Site(tmp_path / "old", sqlite=True)) as site:
        assert site.manage("restore", tmp_path / "backup").returncode == 0
        assert site.python(SWITCHES).splitlines() == [
            "[('Capitals', True, True), ('Science', False, False)]",
            *["[True, True]"] * 2,
            "0",
            r"""choice 'In {{Per\xfa}}?' ['Lima', 'a => "b"\nc'] ['Quito', 'La Paz']""",
            """['["80"]', '']""",
        ]


@pytest.mark.slow
@pytest.mark.postgres
def test_the_documented_move_to_postgresql(restored, release, empty_site, tmp_path):
    old, counts = restored
    file = tmp_path / "site.json"
    steps = [old.manage("dumpdata", "game", "--output", file), empty_site.manage("migrate")]
    steps.append(empty_site.manage("loaddata", file))
    assert [step.stderr for step in steps] == [""] * 3
    check_it_is_whole_and_plays_on(empty_site, release, counts)
