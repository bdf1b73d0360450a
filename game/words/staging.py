"""Sets a card on the stage, with the backdrop, the hero and their companion."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.art import backdrops, grown_forms, heroes
from game.rules.areas import areas_of, uses_role
from game.rules.run import Run
from game.words.ranks import rank_name
from game.words.scene_effects import Moment, moments_of
from game.words.status import companion_picture
from game.words.story_rules import moods_of, stamp_boxes, state_of
from game.words.vocabulary import Card

NOBODY = Card("", "", "", "", "")
PROPS = {"caught": "moment-orb", "missed": "moment-orb"}  # by a pose or a moment's kind


class Staging(NamedTuple):
    """It differs from pupil to pupil, so only its card is worth caching."""

    card: Card
    backdrop: str
    hero: str  # a picture, as is the companion
    companion: str = ""
    moods: tuple[str, ...] = ()  # how the figures stand: CSS classes in scene.css
    moments: tuple[Moment, ...] = ()
    state: str = ""  # of the story's rule
    stamps: tuple[bool, ...] = ()
    rank: str = ""
    finale: str = ""  # the prop of a won story

    def layer(self, name: str) -> str:
        return backdrops.picture_of(self.backdrop, name)

    def prop(self) -> str:
        causes = (self.card.pose, *(each.kind for each in self.moments))
        return next((PROPS[each] for each in causes if each in PROPS), self.finale)

    def classes(self) -> str:
        form = grown_forms.form_of(self.companion)
        happening = (f"is-{each.kind}" for each in self.moments)
        return " ".join(filter(None, [self.card.pose, *self.moods, f"form-{form}" if form > 1 else "", *happening]))


def standing(run: Run, look: Mapping[str, str], card: Card = NOBODY) -> Staging:
    """The party where it is now, with nothing happening."""
    return Staging(
        card,
        run.place.backdrop if run.journey else card.area if card.area in backdrops.PLACES else run.world.areas[0],
        heroes.picture_of(look, run.player.role if uses_role(run) else ""),
        companion_picture(run) if "wilds" in areas_of(run) else "",
        tuple(_moods(run, card)),
    )


def staged(run: Run, look: Mapping[str, str], card: Card) -> Staging:
    """The same, with what the last turn did."""
    party = standing(run, look, card)
    return party._replace(
        moods=(*party.moods, *moods_of(run)),
        moments=moments_of(run, card),
        state=state_of(run),
        stamps=stamp_boxes(run),
        rank=rank_name(run.player.rank) if run.player.rank else "",
    )


def _moods(run: Run, card: Card) -> Iterator[str]:
    if not run.player.companion_hp:
        yield "napping"
    elif card.area == "wilds":
        yield "companion-leads"
    if card.trick:
        yield "boss"
    if card.pose == "facing" and run.facing.intent:
        yield f"will-{run.facing.intent}"
    if card.pose == "facing" and run.facing.enraged:
        yield "enraged"
