"""The words and the scene of a practice."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from game.art import heroes
from game.content.sceneries import FIRST, SCENERIES
from game.dice import QuickDice
from game.i18n.formats import signed
from game.languages import built_in
from game.models import Practice
from game.roles import ROLES
from game.rules.asking import CONTINUE
from game.rules.catalogue import Catalogue
from game.words.choices import Button
from game.words.foe_names import foe_title
from game.words.meeting import creature_key
from game.words.scene_effects import Moment
from game.words.staging import Staging
from game.words.vocabulary import Card

VERDICTS = {"struck": "right", "wrong": "wrong", "passed": "wrong"}
TOLD = {
    "": gettext_noop("Each right answer is a blow. A miss costs you nothing."),
    "struck": gettext_noop("Right! Your blow lands."),
    "wrong": gettext_noop("Not this time. It costs you nothing."),
    "passed": gettext_noop("Saying so is a good start. It costs you nothing."),
    "reviewed": gettext_noop("You tuck the answer away for later."),
}


def title(practice: Practice) -> str:
    return pgettext("of a lesson", "Starter") if practice.starter_id else _("Practice")


def scene(practice: Practice, catalogue: Catalogue, look: Mapping[str, str]) -> Staging:
    dice = QuickDice(practice.seed)
    foe, role = dice.pick("monster", catalogue.cast.monsters), dice.pick("role", list(ROLES))
    moments = (Moment("foe", "struck", signed(-1)),) if practice.latest == "struck" else ()
    card = Card(
        "dungeon",
        title(practice),
        foe.shown_picture,
        foe_title(foe.name),
        built_in("creature", foe.description),
        hp=practice.size - practice.blows,
        max_hp=practice.size,
        pose="beaten" if practice.is_won else "facing",
        meets=creature_key(foe.name),
    )
    return Staging(
        card,
        dice.pick("place", SCENERIES[FIRST].places).backdrop,
        heroes.picture_of(look, role),
        moments=(Moment("banner", "victory", _("Won!")),) if practice.is_won else moments,
    )


def sounds(practice: Practice) -> list[str]:
    """Every answer makes the same sound, or the whole room would know who was wrong."""
    if practice.is_won:
        return ["answer", "win"]
    return ["answer"] if practice.latest in ("struck", "wrong", "passed") else []


def counted(practice: Practice) -> str:
    """It stands where a run's question says who is asking."""
    return _("One more try") if practice.is_retry else numbered(practice)


def numbered(practice: Practice) -> str:
    return _("Question {number} of {size}").format(number=len(practice.met), size=practice.size)


def continue_button() -> Button:
    return Button(CONTINUE.choice, CONTINUE.key, 1, 1, _("Continue"), "", blocked=False, sparked=False, offer=None)
