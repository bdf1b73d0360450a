"""Copies of the backups, on another disk."""

import shutil
import time

import pytest

from game.upkeep import backups, daily_backups, expiry, second_folder
from game.upkeep.daily_jobs import do_before_stopping

pytestmark = pytest.mark.sqlite


@pytest.fixture
def share(live, settings, tmp_path):
    (folder := tmp_path / "share").mkdir()
    settings.SECOND_BACKUP_DIR = str(folder)
    return folder


def copies_in(share):
    return {each.name: each.read_bytes() for each in share.glob("*/*")}


def own_backups():
    return {each.path.name: each.path.read_bytes() for each in daily_backups.newest_first()}


def told(owner):
    return " ".join(owner.get("/teach/site/").texts("[data-trouble]"))


def test_it_follows_the_backups_and_their_deadlines_and_leaves_other_files_alone(share, live, clock):
    (share / "daily-0001-of-somebody-else.sqlite3").touch()
    assert do_before_stopping()
    expiry.set_deadlines()
    clock(days=30)
    assert do_before_stopping()
    assert (copies_in(share), [name[:10] for name in own_backups()]) == (own_backups(), ["daily-0002"])
    assert (len(list(share.iterdir())), [each.stat().st_mode & 0o777 for each in share.glob("*/*")]) == (2, [0o600])


def test_a_site_that_has_lost_its_backups_does_not_tidy_away_their_copies(share, clock):
    do_before_stopping()
    before = copies_in(share)
    shutil.rmtree(backups.backups_folder())
    clock(days=1)
    do_before_stopping()
    assert (copies_in(share), len(copies_in(share))) == (before | own_backups(), 2)


def test_the_owner_is_told_until_it_works_again_and_backups_go_on(share, owner, settings):
    share.rmdir()
    assert (do_before_stopping(), len(own_backups()), share.exists()) == (False, 1, False)
    assert "could not be copied to the second folder. Check that it is connected" in told(owner)
    assert "second folder" in owner.get("/teach/").texts("[data-trouble]")[0]
    share.mkdir()
    assert (do_before_stopping(), told(owner), copies_in(share)) == (True, "", own_backups())


def test_a_share_that_is_no_longer_mounted_is_a_failure(share):
    (backups.ensure_folder(backups.notes_folder()) / "second-folder-was-elsewhere").write_text(str(share))
    assert (do_before_stopping(), copies_in(share)) == (False, {})


def test_a_copy_that_differs_from_its_backup_is_a_failure(share, monkeypatch):
    monkeypatch.setattr(second_folder.shutil, "copyfileobj", lambda source, target: target.write(source.read()[::-1]))
    assert (do_before_stopping(), list(share.glob("*/*.sqlite3"))) == (False, [])


def hang(*arguments):
    time.sleep(60)


@pytest.mark.slow
def test_a_share_that_does_not_answer_is_given_up(share, monkeypatch, owner, settings):
    monkeypatch.setattr(second_folder, "_mirror", hang)
    monkeypatch.setattr(second_folder, "PATIENCE", -1)
    assert (do_before_stopping(), "second folder" in told(owner)) == (False, True)
    settings.SECOND_BACKUP_DIR = ""
    assert (do_before_stopping(), told(owner)) == (True, "")
