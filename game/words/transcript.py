from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from game.i18n.formats import when
from game.models import Player, Turn
from game.rules.run import Run
from game.words.main import ending_text
from game.words.narration import passage
from game.words.status import report


def why_there_is_no_journal(player: Player) -> str:
    """The message for a pruned run, or blank if the run still has its journal."""
    if not player.pruned_at:
        return ""
    text = _("This run’s journal has gone: its turns and rolls were cleared on {day}, to save space. Its score stays.")
    return text.format(day=when(player.pruned_at, "date"))


def transcript(run: Run, turns: Iterable[Turn]) -> Iterator[str]:
    yield f"Chalk & Dagger: {run.world.shown_name}"
    yield str(run.player)
    if gone := why_there_is_no_journal(run.player):
        yield from ("", gone)
    for turn in turns:
        told = passage(turn.events, turn.changes)
        yield ""
        yield _("Turn {number}: {choice}").format(number=turn.number, choice=turn.choice)
        for line in told.lines:
            yield f"  {line.text} [{line.working}]" if line.working else f"  {line.text}"
        if told.changes:
            yield "  " + ", ".join(change.text for change in told.changes)
    yield ""
    yield _("The end. {why}").format(why=ending_text(run.player.ending)) if run.player.ending else _("The run goes on.")
    yield from (f"{row.heading}: {row.value}" for row in report(run))
