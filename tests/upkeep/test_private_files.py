"""Nobody else on the computer can read a file that holds pupils' data or a secret."""

import os
import subprocess
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from rpgsite import data_folder, environment
from tests.servers import signed_up


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    assert os.umask(before) == 0o022


def readable_by_others(*files):
    return [file.name for file in files if file.stat().st_mode & 0o077]


def test_files_from_before_are_made_private_and_the_folder_is_left_as_it_is(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    site = SimpleNamespace(DATA_DIR=tmp_path, DATABASES={"default": environment.database(tmp_path)})
    site.SECRET_KEY_IS_GIVEN, site.LOCALE_PATHS = False, settings.LOCALE_PATHS
    monkeypatch.setattr(data_folder, "settings", site)
    tmp_path.chmod(0o755)
    (tmp_path / "backups").mkdir()
    names = ["game.sqlite3", "game.sqlite3-wal", "game.sqlite3-shm", "secret-key", "backups/daily", "notes.txt"]
    files = [tmp_path / name for name in names]
    for file in files:
        file.write_text("as it was")
    data_folder.set_up()
    assert readable_by_others(tmp_path, *files) == [tmp_path.name, "notes.txt"]
    assert {file.read_text() for file in files} == {"as it was"}


@pytest.mark.parametrize("is_there", [False, True])
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("dumpdata game.World --output", "site.json"),
        ("dumpdata game.World --output", "site.json.gz"),
        ("export_sheet town items", "items.csv"),
        ("export_world road", "road.toml"),
    ],
)
def test_dumps_and_exports(db, tmp_path, command, name, is_there):
    if is_there:
        (tmp_path / name).touch()
    call_command(*command.split(), tmp_path / name)
    assert (tmp_path / name).stat().st_size and not readable_by_others(tmp_path / name)


def test_a_folder_that_is_named_by_mistake_is_left_as_it_is(db, tmp_path):
    (folder := tmp_path / "shared.csv").mkdir()
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("export_sheet", "town", "items", folder)
    assert readable_by_others(folder)


@pytest.mark.slow
def test_whatever_a_site_writes_in_a_ready_made_folder(empty_site):
    folder = empty_site.folder
    folder.mkdir(mode=0o755)
    server = empty_site.serve()
    signed_up(server)
    with (folder / "redirected.json").open("w") as file:
        subprocess.run([*empty_site.command, "dumpdata"], env=empty_site.environment, stdout=file, check=True)
    assert empty_site.manage("backup", folder / "copy").returncode == 0
    files = [file for file in folder.iterdir() if file.is_file() and file.stat().st_size]
    assert len(files) >= (3 if empty_site.database else 6)
    assert readable_by_others(*files) == []
    server.interrupt()
    (backup,) = (folder / "backups").iterdir()
    assert readable_by_others(backup, backup.parent) == []
