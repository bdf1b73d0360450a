"""Where the game's data goes by default."""

import sys
from pathlib import Path

import platformdirs

from game.upkeep.places import IN_THE_HOME_FOLDER, STORE_PYTHON

NAME = "chalk-and-dagger"


def default_folder() -> Path:
    usual = Path(platformdirs.user_data_dir(NAME, appauthor=False))
    return windows_folder(usual, Path.home(), sys.base_prefix) if sys.platform == "win32" else usual


def windows_folder(usual: Path, home: Path, python: str) -> Path:
    """What the Microsoft Store's Python writes to AppData goes into its own package, and is uninstalled with it.

    With that Python, a new site therefore goes in the home folder. An existing site is used wherever it is.
    """
    safe = home / IN_THE_HOME_FOLDER
    redirected = usual.parent.glob(f"Packages/{STORE_PYTHON}*/LocalCache/Local/{NAME}")
    for folder in (safe, usual, *sorted(redirected, reverse=True)):
        if (folder / "game.sqlite3").exists() or (folder / "secret-key").exists():
            return folder
    return safe if STORE_PYTHON in python else usual
