"""Where the data goes, and what is left there. Windows is imitated by its paths alone."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest

from game.errors import SetupError
from game.files.drafts import clear_abandoned, draft_in
from game.upkeep import places
from rpgsite import data_folder
from rpgsite.environment import windows_folder

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
ORDINARY = r"C:\Users\lee\AppData\Local\Programs\Python\Python312"
USUAL, SAFE = "AppData/Local/chalk-and-dagger", "chalk-and-dagger-data"
REDIRECTED = (
    "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.11_qbz5n2kfra8p0/LocalCache/Local/chalk-and-dagger"
)


@pytest.mark.parametrize(
    ("python", "has_data", "chosen"),
    [
        (ORDINARY, [], USUAL),
        (STORE, [], SAFE),
        (STORE, [USUAL], USUAL),
        (STORE, [REDIRECTED], REDIRECTED),
        (ORDINARY, [REDIRECTED], REDIRECTED),
        (ORDINARY, [SAFE], SAFE),
        (STORE, [REDIRECTED, SAFE], SAFE),
    ],
)
def test_the_folder_on_windows(tmp_path, python, has_data, chosen):
    for folder in has_data:
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "game.sqlite3").touch()
    assert windows_folder(tmp_path / USUAL, tmp_path, python) == tmp_path / chosen


@pytest.mark.parametrize(
    ("folder", "words"),
    [
        (PureWindowsPath("C:/Users/lee", REDIRECTED), "Uninstalling"),
        (PureWindowsPath("C:/Users/lee/OneDrive - Hill School/game"), "OneDrive - Hill School"),
        (PurePosixPath("/Users/lee/Library/CloudStorage/OneDrive-Personal/game"), "OneDrive-Personal"),
        (PureWindowsPath("//staff/homes/lee/game"), "network drive"),
        (PurePosixPath("/home/lee/game"), "network drive"),
        (PurePosixPath("/home/local/game"), None),
        (PurePosixPath("/homework/OneDriver"), None),
        (PureWindowsPath("C:/Users/lee", USUAL), None),
    ],
)
def test_an_unsafe_folder_is_warned_of(monkeypatch, folder, words):
    mounts = {"/": "ext4", "/home": "nfs4", "/home/local": "ext4"}
    drives = [SimpleNamespace(mountpoint=at, fstype=kind) for at, kind in mounts.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: drives)
    assert words in places.warning_about(folder) if words else not places.warning_about(folder)


def test_an_unwritable_folder_is_tried_once(tmp_path, monkeypatch, settings):
    tries = []

    def refuse(path, *arguments, **options):
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    settings.DATA_DIR, real = tmp_path, Path.mkdir
    monkeypatch.setattr(Path, "mkdir", lambda path, **options: (real if path == tmp_path else refuse)(path, **options))
    monkeypatch.setattr(tempfile, "_get_candidate_names", None)  # on Windows it would go through all of them
    with pytest.raises(SetupError, match="Access is denied"):
        data_folder.set_up()
    assert len(tries) == 1


def test_a_killed_backups_draft_is_cleared_and_a_live_one_is_not(tmp_path):
    script = (
        "import sys, pathlib; from game.files.drafts import draft_in\n"
        "with draft_in(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    (tmp_path / ".draft-of-my-novel").mkdir()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], **pipes) as backup:
        backup.stdout.readline()
        clear_abandoned(tmp_path)
        assert len(list(tmp_path.iterdir())) == 2
        backup.kill()
    with draft_in(tmp_path):
        pass
    assert [each.name for each in tmp_path.iterdir()] == [".draft-of-my-novel"]


@pytest.mark.slow
def test_importing_the_settings_writes_nothing(tmp_path):
    def files_after(code):
        environment = os.environ | {
            "RPGSITE_DATA_DIR": str(tmp_path / "data"),
            "DJANGO_SETTINGS_MODULE": "rpgsite.settings",
        }
        subprocess.run([sys.executable, "-c", code], env=environment, check=True)
        return {each.name for each in tmp_path.rglob("*")}

    assert files_after("import rpgsite.settings") == set()
    assert files_after("import django; django.setup()") > {"secret-key", "django.mo"}
