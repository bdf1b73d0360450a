"""The words on buttons, and the reasons why a choice is refused."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.i18n.formats import number
from game.roles import ROLES
from game.rules import encounters
from game.rules.options import Option, Reason
from game.rules.run import Run
from game.words.vocabulary import REASONS, WORDS, Offer, Words


class Button(NamedTuple):
    choice: str
    key: str
    position: int
    number: int  # the number shown. The player may type either this or `position`
    label: str
    hint: str
    blocked: bool
    sparked: bool
    offer: Offer | None


def with_figure(text: str, reason: Reason) -> str:
    return _(text).format(reason.figure, figure=number(reason.figure))  # a role's own words may have a bare {}


def reason_text(reason: Reason) -> str:
    text = REASONS.get(reason.key) or next(
        (role.obstacles[reason.key] for role in ROLES.values() if reason.key in role.obstacles), None
    )
    return with_figure(text, reason) if text else _("Not possible now")


def label(run: Run, menu: str, option: Option) -> str:
    return _words(run, menu, option).label(run, option)


def button(run: Run, menu: str, option: Option, position: int) -> Button:
    words = _words(run, menu, option)
    shown = 0 if option.choice == "quit" and run.world.has_town else position
    hint = reason_text(option.blocked) if option.blocked else words.hint(run, option)
    blocked = bool(option.blocked)
    sparked = bool(run.player.sparks) and not blocked and words.spends_spark(run, option)
    text, offer = words.label(run, option), words.offer(run, option)
    return Button(option.choice, option.key, position, shown, text, hint, blocked, sparked, offer)


def _words(run: Run, menu: str, option: Option) -> Words:
    entered = encounters.entered_by(run, menu, option.choice)
    return WORDS[entered.name if entered else menu]
