from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.rules.run import Event, Run
from game.words.vocabulary import WORDS, Card, Words, register

PLACES_ASK = {
    "crossroads": gettext_noop("Chalked on a signpost"),
    "campfire": gettext_noop("Scratched in the ashes"),
    "pedlar": gettext_noop("The pedlar wants to know"),
    "road": gettext_noop("Chalked on a milestone"),
    "town": gettext_noop("Chalked on the shop door"),
    "dungeon": gettext_noop("Scratched on the stairs"),
    "wilds": gettext_noop("An owl wants to know"),
}
VERDICTS = {"answered_right": "right", "answered_wrong": "wrong", "passed": "wrong"}


def verdict(events: list[Event]) -> str:
    return VERDICTS.get(events[0]["type"], "")


def is_aside(events: list[Event]) -> bool:
    """Whether a turn only dealt with a question, and left the scene as it was."""
    return events[0]["type"] in (*VERDICTS, "reviewed")


def last_scene(run: Run) -> list[Event]:
    """The events of the latest turn that was not an aside."""
    return next((turn["events"] for turn in run.player.recent if not is_aside(turn["events"])), [])


def who_asks(run: Run, scene: Card) -> str:
    return _("{foe} asks").format(foe=scene.title) if run.foe else _(PLACES_ASK.get(scene.area, PLACES_ASK["road"]))


def _answered_right(event: Event) -> str:
    if event["lit"]:
        return _("Right! You light a spark. It will double a blow, or better your odds.")
    return _("Right! You hold all the sparks that you can carry.")


class KeepsScene(Words):
    def card(self, run: Run) -> Card:
        return WORDS[run.player.interruptions[-1]["back_to"]].card(run)._replace(sign=None)


@register
class Question(KeepsScene):
    menu = "question"
    labels = {"pass": gettext_noop("I don’t know")}
    reasons = {
        "no_answer": gettext_noop("Type an answer, or choose “I don’t know”"),
        "no_number": gettext_noop("This one needs a number, such as 12, 0.5 or 3/4. Try again"),
        "parts_missing": gettext_noop("Fill in every part, or choose “I don’t know”"),
        "nothing_ticked": gettext_noop("Tick at least one, or choose “I don’t know”"),
        "used_twice": gettext_noop("One of them is in two places. Use each of them once"),
        "contest_question": gettext_noop("A question is waiting for you in the contest. Answer that one first"),
        "answer_too_long": gettext_noop("An answer has {figure} characters at most"),
        "answer_unprintable": gettext_noop("That has a character in it that cannot be shown. Type it again"),
    }
    # No sentence names the question or an answer: a missed question returns, and the journal must not give it away.
    sentences = {
        "answered_right": _answered_right,
        "answered_wrong": gettext_noop("Not this time. It costs you nothing."),
        "passed": gettext_noop("Saying so is a good start. It costs you nothing."),
        "unscored": gettext_noop("It scores no points: only one answer scores for each step that you take."),
        "mastered": gettext_noop("You missed that one before, and now you have put it right!"),
        "free_spark": gettext_noop("A stray spark drifts by, and you catch it. It will double a blow."),
        "spark_in_blow": gettext_noop("A spark leaps into the blow, and doubles it!"),
        "spark_in_roll": gettext_noop("A spark flares, and bends the odds!"),
    }


@register
class Review(KeepsScene):
    menu = "review"
    labels = {"continue": gettext_noop("Continue")}
    sentences = {"reviewed": gettext_noop("You tuck the answer away for later.")}
