"""What any release stored opens, whole, in this one. Each folder here is one release's data: never edit one."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from tests.servers import Site
from tests.visitors import HttpVisitor

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/site.sql"))
MENUS = ["main", "ambush", "battle", "duel", "wild"]
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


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


def check_it_is_whole_and_plays_on(site, release, counts):
    assert all(counts.values()), "the dump must use every table"
    ((quest,),) = site.sql("SELECT id FROM game_world WHERE built_in = 'quest'")
    added = dict.fromkeys(("game_item", "game_creature", "game_scene", "game_season"), f"WHERE world_id <> {quest}")
    added["game_world"] = f"WHERE id <> {quest}"
    assert {table: site.sql(f"SELECT COUNT(*) FROM {table} {added.get(table, '')}")[0][0] for table in counts} == counts
    assert site.sql("SELECT built_in FROM game_world WHERE crossroads OR offers_perks OR featured") == [("quest",)]
    ((slug,),) = site.sql("SELECT slug FROM game_world WHERE classroom_id IS NOT NULL")
    for table in ("items", "creatures"):
        assert "0 new, 0 changed" in site.manage("import_sheet", slug, table, release / f"{table}.csv").stdout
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


@pytest.fixture
def restored(release, tmp_path):
    counts = backup_of(release, tmp_path / "backup")
    with closing(Site(tmp_path / "old", sqlite=True)) as site:
        result = site.manage("restore", tmp_path / "backup")
        assert result.returncode == 0, result.stderr
        yield site, counts


def test_an_old_site_is_migrated_and_plays_on(restored, release):
    site, counts = restored
    check_it_is_whole_and_plays_on(site, release, counts)


@pytest.mark.postgres
def test_the_documented_move_to_postgresql(restored, release, empty_site, tmp_path):
    old, counts = restored
    file = tmp_path / "site.json"
    steps = [old.manage("dumpdata", "game", "--output", file), empty_site.manage("migrate")]
    steps.append(empty_site.manage("loaddata", file))
    assert [step.stderr for step in steps] == [""] * 3
    check_it_is_whole_and_plays_on(empty_site, release, counts)
