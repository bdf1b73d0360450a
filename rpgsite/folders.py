"""Where the game's data goes by default, and the places where it is not safe."""

import re
import sys
from pathlib import Path, PurePath

import platformdirs
import psutil

NAME = "chalk-and-dagger"
STORE_PYTHON = "PythonSoftwareFoundation.Python."
SYNCED = re.compile(r"OneDrive( ?-.*)?|Dropbox( \(.*\))?|Google ?Drive(-.*)?|My Drive|iCloud ?Drive|Mobile Documents")
NETWORK_DRIVES = {"nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "davfs", "fuse.sshfs"}


def default_folder() -> Path:
    usual = Path(platformdirs.user_data_dir(NAME, appauthor=False))
    return windows_folder(usual, Path.home(), sys.base_prefix) if sys.platform == "win32" else usual


def windows_folder(usual: Path, home: Path, python: str) -> Path:
    """What the Microsoft Store's Python writes to AppData goes into its own package, and is uninstalled with it.

    So that Python starts a new site in the home folder. Any Python finds a site that another one started.
    """
    safe = home / f"{NAME}-data"
    redirected = usual.parent.glob(f"Packages/{STORE_PYTHON}*/LocalCache/Local/{NAME}")
    for folder in (safe, usual, *sorted(redirected, reverse=True)):
        if (folder / "game.sqlite3").exists() or (folder / "secret-key").exists():
            return folder
    return safe if STORE_PYTHON in python else usual


def warning_about(folder: PurePath) -> str:
    """Give it the resolved path, which shows where Windows really keeps a redirected folder."""
    move = "Stop the game, move the folder to this computer's own disk, and set RPGSITE_DATA_DIR to its new place."
    if any(part.startswith(STORE_PYTHON) for part in folder.parts):
        return (
            "Uninstalling or resetting the Microsoft Store's Python will delete this folder. "
            f"Stop the game and move it to {Path.home() / f'{NAME}-data'}, where it will be found."
        )
    if service := next(filter(SYNCED.fullmatch, folder.parts), None):
        return f"The folder is in {service}, and syncing a database in use can damage it. {move}"
    if _is_on_a_network_drive(folder):
        return f"The folder is on a network drive, where SQLite's locks fail and the database can be damaged. {move}"
    return ""


def _is_on_a_network_drive(folder: PurePath) -> bool:
    if folder.drive.startswith("\\\\"):  # which is also what a mapped letter resolves to
        return True
    holding = [drive for drive in psutil.disk_partitions(all=True) if folder.is_relative_to(drive.mountpoint)]
    nearest = max(holding, key=lambda drive: (len(drive.mountpoint), drive.fstype in NETWORK_DRIVES), default=None)
    return nearest is not None and nearest.fstype in NETWORK_DRIVES
