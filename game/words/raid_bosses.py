"""How each raid boss looks, and what is said of it."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.models import Raid
from game.rules.raid.bosses import stage_of

BACKDROPS = ("dungeon", "chapter-3", "chapter-2", "chapter-1")  # by stage: night turns to morning as the boss weakens


class Portrayal(NamedTuple):
    name: str
    calls_for: str
    stages: tuple[tuple[str, str], ...]  # a picture and a line for each stage. The last is for the beaten boss
    gloat: str


PORTRAYALS = {
    "golem": Portrayal(
        gettext_noop("The Playground Golem"),
        gettext_noop("heavy blows, for Knights to guard"),
        (
            ("ice-golem", gettext_noop("It has been left out all winter, and blames you.")),
            ("rock-golem", gettext_noop("The ice is off. Underneath it is tarmac and grudges.")),
            ("golem-head", gettext_noop("Only the head is left. It was always the hardest part.")),
            ("stone-pile", gettext_noop("The caretaker has always wanted a rockery.")),
        ),
        gettext_noop("It sits down on the only goal, and stays there until spring."),
    ),
    "hydra": Portrayal(
        gettext_noop("The Homework Hydra"),
        gettext_noop("stings, for Healers to mend"),
        (
            ("hydra", gettext_noop("Three heads, and all of them due tomorrow.")),
            ("double-dragon", gettext_noop("Two heads left. Each says that the other started it.")),
            ("sea-serpent", gettext_noop("One head left, and it is asking for an extension.")),
            ("earth-worm", gettext_noop("It wriggles off. For once, a dog really does eat it.")),
        ),
        gettext_noop("It sets you all two more heads, for Monday."),
    ),
    "invigilator": Portrayal(
        gettext_noop("The Iron Invigilator"),
        gettext_noop("thick armour, for Thieves to open"),
        (
            ("robot-golem", gettext_noop("You may turn over your papers. You may not turn over me.")),
            ("tracked-robot", gettext_noop("Its legs have dropped off. It patrols on the spares.")),
            ("mono-wheel-robot", gettext_noop("Down to one wheel, and that one squeaks.")),
            ("robot-antennas", gettext_noop("“Pens down,” it whispers, and switches off.")),
        ),
        gettext_noop("It collects your swords in silence, row by row."),
    ),
    "ghost": Portrayal(
        gettext_noop("The Ghost of Monday Morning"),
        gettext_noop("a race, for strikes and Wizards’ spells"),
        (
            ("haunting", gettext_noop("It comes every week, and nobody is ever ready.")),
            ("spectre", gettext_noop("It is wearing thin. You can see Tuesday through it.")),
            ("ghost", gettext_noop("Hardly a sheet now. It could almost be Friday.")),
            ("pillow", gettext_noop("It goes back to bed, and so may you.")),
        ),
        gettext_noop("It is Monday. It is going to be Monday for some time."),
    ),
}


class Look(NamedTuple):
    name: str
    picture: str
    line: str
    stage: int

    @property
    def backdrop(self) -> str:
        return BACKDROPS[self.stage]


def look_of(raid: Raid) -> Look:
    portrayal, stage = PORTRAYALS[raid.boss], stage_of(raid)
    picture, line = portrayal.stages[stage]
    line = portrayal.gloat if raid.ending == "lost" else line
    return Look(_(portrayal.name), picture, _(line), stage)
