"""The pictures and sounds in a world's file."""

from typing import IO

from django.utils.translation import gettext as _

from game.files.grid import SheetError
from game.media.access import usable
from game.media.cleaned import DAMAGED
from game.media.packages import Package
from game.media.storing import Uploader, is_name
from game.models import Account
from game.text import quoted
from game.worlds.dumps import Draft, InvalidWorld
from game.worlds.world_files.reader import WorldFile, read_world


def unpack_world(file: IO[bytes], uploader: Uploader) -> tuple[WorldFile, bytes]:
    """Stores them. Also returns the file's text without them, for a preview to carry. Raises InvalidWorld."""
    try:
        package = Package(file)
        world = read_world(package.text)
        needed = _names_in(world.draft)
        links = {link: name for name, link in world.links.items() if name in needed}
        stored = uploader.store_linked(package, links) if links else {}
    except SheetError as error:
        raise InvalidWorld(str(error)) from error
    for link, outcome in stored.items():
        if outcome != links[link]:
            cause = _(DAMAGED) if is_name(outcome) else outcome
            raise InvalidWorld(_("{name} cannot be used. {cause}").format(name=quoted(links[link]), cause=cause))
    require_files(world.draft, uploader.teacher)
    return world, package.text


def require_files(draft: Draft, teacher: Account | None) -> None:
    names = _names_in(draft)
    if missing := names - usable(teacher, names):
        cause = _("The picture or sound {name} is missing. Download the world again, and upload that.")
        raise InvalidWorld(cause.format(name=quoted(min(missing))))


def _names_in(draft: Draft) -> set[str]:
    return {name for question in draft.questions for name in question.file_names()}
