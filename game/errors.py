"""Errors whose message is meant for the person who met them."""

from pathlib import Path


class NotAllowed(Exception):
    """The message tells the user why. Nothing was changed."""


class SetupError(Exception):
    """Something that whoever runs the site must put right. The message is all they are shown."""


def unwritable(folder: Path, error: OSError) -> SetupError:
    return SetupError(f"Cannot write to the data folder {folder} ({error.strerror}). Set RPGSITE_DATA_DIR to another.")
