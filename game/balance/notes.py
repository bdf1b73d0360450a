"""A warning that is translated only when shown, because a study's process does not know the reader's language."""

from django.utils.translation import gettext as _

from game.i18n.formats import number
from game.models import Entry
from game.roles import Role

Figure = int | Entry | list[Role]


class Note:
    def __init__(self, sentence: str, **figures: Figure) -> None:
        """`sentence` is English, marked with `gettext_noop`."""
        self.sentence, self.figures = sentence, figures

    def __str__(self) -> str:
        return _(self.sentence).format_map({name: _shown(figure) for name, figure in self.figures.items()})


def _shown(figure: Figure) -> str:
    if isinstance(figure, list):
        return ", ".join(_(role.title) for role in figure)
    return figure.shown_name if isinstance(figure, Entry) else number(figure)
