"""How each raid boss looks, and what is said of it. Its pictures are in `art/recipe_book/raids.toml`."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.art import backdrops
from game.models import Raid
from game.rules.raid.bosses import stage_of


class Portrayal(NamedTuple):
    name: str
    calls_for: str
    place: str  # one of `art.backdrops.PLACES`
    lines: tuple[str, ...]  # one for each stage. The last is for the beaten boss
    gloat: str


PORTRAYALS = {
    "golem": Portrayal(
        gettext_noop("The Playground Golem"),
        gettext_noop("heavy blows, for Knights to guard"),
        "fields",
        (
            gettext_noop("It has been left out all winter, and blames you."),
            gettext_noop("The ice is off. Underneath it is tarmac and grudges."),
            gettext_noop("Only the head is left. It was always the hardest part."),
            gettext_noop("The caretaker has always wanted a rockery."),
        ),
        gettext_noop("It sits down on the only goal, and stays there until spring."),
    ),
    "hydra": Portrayal(
        gettext_noop("The Homework Hydra"),
        gettext_noop("stings, for Healers to mend"),
        "dungeon",
        (
            gettext_noop("Three heads, and all of them due tomorrow."),
            gettext_noop("Two heads left. Each says that the other started it."),
            gettext_noop("One head left, and it is asking for an extension."),
            gettext_noop("It wriggles off. For once, a dog really does eat it."),
        ),
        gettext_noop("It sets you all two more heads, for Monday."),
    ),
    "invigilator": Portrayal(
        gettext_noop("The Iron Invigilator"),
        gettext_noop("thick armour, for Thieves to open"),
        "corridor",
        (
            gettext_noop("You may turn over your papers. You may not turn over me."),
            gettext_noop("Its legs have dropped off. It patrols on the spares."),
            gettext_noop("Down to one wheel, and that one squeaks."),
            gettext_noop("“Pens down,” it whispers, and switches off."),
        ),
        gettext_noop("It collects your swords in silence, row by row."),
    ),
    "ghost": Portrayal(
        gettext_noop("The Ghost of Monday Morning"),
        gettext_noop("a race, for strikes and Wizards’ spells"),
        "tower",
        (
            gettext_noop("It comes every week, and nobody is ever ready."),
            gettext_noop("It is wearing thin. You can see Tuesday through it."),
            gettext_noop("Hardly a sheet now. It could almost be Friday."),
            gettext_noop("It goes back to bed, and so may you."),
        ),
        gettext_noop("It is Monday. It is going to be Monday for some time."),
    ),
    "kraken": Portrayal(
        gettext_noop("The Lost-Property Kraken"),
        gettext_noop("stings and heavy blows, for Healers and Knights"),
        "pool",
        (
            gettext_noop("So that is where all the left socks went."),
            gettext_noop("It is dropping things. Somebody has spotted their hat."),
            gettext_noop("It hides in the box. Nobody ever looks in the box."),
            gettext_noop("Its mum comes to claim it. It had a name tag all along."),
        ),
        gettext_noop("You all go home in one shoe."),
    ),
    "hamster": Portrayal(
        gettext_noop("The Escaped Class Hamster"),
        gettext_noop("headlong charges, for Knights and Wizards"),
        "town",
        (
            gettext_noop("Everybody thought that it was their turn to feed him."),
            gettext_noop("He is keeping the library in his cheeks for later."),
            gettext_noop("He runs for it, at top speed, and gets nowhere."),
            gettext_noop("Asleep in a teacup. Who wants him for the holidays?"),
        ),
        gettext_noop("He puts you in a nice cage, and takes you home at weekends."),
    ),
    "copier": Portrayal(
        gettext_noop("The Jammed Photocopier"),
        gettext_noop("armour and heavy blows, for Thieves and Knights"),
        "corridor",
        (
            gettext_noop("It can tell when you are in a hurry."),
            gettext_noop("It says that the jam is in tray 3. There is no tray 3."),
            gettext_noop("It cannot go on. It is slightly low on yellow."),
            gettext_noop("It prints a white flag. Four hundred of them."),
        ),
        gettext_noop("It has won. It has won. It has won. It has w"),
    ),
    "cloud": Portrayal(
        gettext_noop("The Wet-Break Cloud"),
        gettext_noop("stings and wild swings, for Healers and Wizards"),
        "fields",
        (
            gettext_noop("It waited all through maths for this."),
            gettext_noop("Out of thunder. It is making the noise with its mouth."),
            gettext_noop("“It’s only spitting,” says a teacher, from indoors."),
            gettext_noop("The sun comes out, with one minute of break to go."),
        ),
        gettext_noop("Indoor break. The jigsaw has nine pieces missing."),
    ),
    "bee": Portrayal(
        gettext_noop("The Queen Spelling Bee"),
        gettext_noop("prickles and stings, for Thieves and Healers"),
        "wilds",
        (
            gettext_noop("“Necessary,” she says, and waits."),
            gettext_noop("She asks to hear “ouch” used in a sentence."),
            gettext_noop("She is down to the silent letters."),
            gettext_noop("The only letter that she has left is Z."),
        ),
        gettext_noop("You must each write out “defeet” until it looks right."),
    ),
    "custard": Portrayal(
        gettext_noop("Mount Custard"),
        gettext_noop("a thick skin, then eruptions for Knights to guard"),
        "dinosaurs",
        (
            gettext_noop("The kitchen left it on a low heat in 1987."),
            gettext_noop("You are through the skin. Now for the lumps."),
            gettext_noop("It is trying not to wobble in front of everybody."),
            gettext_noop("One spoonful is left. Would anybody like seconds?"),
        ),
        gettext_noop("It sets. So do you."),
    ),
    "lunch": Portrayal(
        gettext_noop("The Forgotten Packed Lunch"),
        gettext_noop("a hard crust, for Thieves to open"),
        "road",
        (
            gettext_noop("It spent the summer in a school bag, thinking."),
            gettext_noop("The banana has left, to start a life of its own."),
            gettext_noop("Only the crust is left. It is always the crust."),
            gettext_noop("It wins first prize at the science fair."),
        ),
        gettext_noop("It climbs back into somebody’s bag. It does not say whose."),
    ),
    "glitter": Portrayal(
        gettext_noop("The Glitter Tornado"),
        gettext_noop("a whirl of charges, for Wizards and Knights"),
        "gifts",
        (
            gettext_noop("Somebody was told to use just a little."),
            gettext_noop("It has met the glue, and is slowing down."),
            gettext_noop("More of a twirl now. It is getting dizzy."),
            gettext_noop("Back in the jar. Well, some of it is."),
        ),
        gettext_noop("You will still be finding it when you are forty."),
    ),
    "thesaurus": Portrayal(
        gettext_noop("The Thesaurus Rex"),
        gettext_noop("heavy, weighty, hefty blows, for Knights to guard"),
        "dinosaurs",
        (
            gettext_noop("It is big, large, huge, vast and also sizeable."),
            gettext_noop("It is cross, vexed, irked, and cannot reach its glasses."),
            gettext_noop("It is losing pages. It feels very… very… not good."),
            gettext_noop("For once, it is lost for words."),
        ),
        gettext_noop("It has won, triumphed, prevailed, and will go on about it."),
    ),
    "dragon": Portrayal(
        gettext_noop("The Fire-Drill Dragon"),
        gettext_noop("a bit of everything, for every role"),
        "tower",
        (
            gettext_noop("It brings its own fire, to make things realistic."),
            gettext_noop("Down to smoke. It has set off its own alarm."),
            gettext_noop("It heads for the nearest exit. Walking, not running."),
            gettext_noop("It lines up on the field, and is marked present."),
        ),
        gettext_noop("Four minutes. Not good enough. You will all do it again."),
    ),
}


class Look(NamedTuple):
    name: str
    picture: str
    line: str
    stage: int
    place: str

    def backdrop(self, layer: str) -> str:
        return backdrops.picture_of(self.place, layer)


def picture_of(boss: str, stage: int) -> str:
    return f"raid-{boss}-{stage + 1}"


def look_of(raid: Raid) -> Look:
    portrayal, stage = PORTRAYALS[raid.boss], stage_of(raid)
    line = portrayal.gloat if raid.ending == "lost" else portrayal.lines[stage]
    return Look(_(portrayal.name), picture_of(raid.boss, stage), _(line), stage, portrayal.place)
