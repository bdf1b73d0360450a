"""The places where a database is not safe."""

import re
from pathlib import Path, PurePath

import psutil
from django.utils.translation import gettext as _

IN_THE_HOME_FOLDER = "chalk-and-dagger-data"  # where the Microsoft Store's Python can keep a site
STORE_PYTHON = "PythonSoftwareFoundation.Python."
SYNCED = re.compile(r"OneDrive( ?-.*)?|Dropbox( \(.*\))?|Google ?Drive(-.*)?|My Drive|iCloud ?Drive|Mobile Documents")
NETWORK_DRIVES = {"nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "davfs", "fuse.sshfs"}


def warning_about(folder: PurePath) -> str:
    """A warning if the folder is unsafe, or blank. Pass a resolved path, since Windows redirects some folders."""
    move = _("Stop the game, move the folder to this computer’s own disk, and set {setting} to its new place.")
    move = move.format(setting="RPGSITE_DATA_DIR")
    if any(part.startswith(STORE_PYTHON) for part in folder.parts):
        return _(
            "Uninstalling or resetting the Microsoft Store’s Python will delete the data folder. "
            "Stop the game and move it to {folder}, where it will be found."
        ).format(folder=Path.home() / IN_THE_HOME_FOLDER)
    if service := next(filter(SYNCED.fullmatch, folder.parts), None):
        risk = _("The folder is in {service}, and syncing a database in use can damage it.").format(service=service)
        return f"{risk} {move}"
    if _is_on_a_network_drive(folder):
        risk = _("The folder is on a network drive, where SQLite’s locks fail and the database can be damaged.")
        return f"{risk} {move}"
    return ""


def _is_on_a_network_drive(folder: PurePath) -> bool:
    if folder.drive.startswith("\\\\"):  # a UNC path, which a mapped drive letter also resolves to
        return True
    holding = [drive for drive in psutil.disk_partitions(all=True) if folder.is_relative_to(drive.mountpoint)]
    nearest = max(holding, key=lambda drive: (len(drive.mountpoint), drive.fstype in NETWORK_DRIVES), default=None)
    return nearest is not None and nearest.fstype in NETWORK_DRIVES
