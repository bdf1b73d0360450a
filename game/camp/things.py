"""Things for the camp. Camps store these keys, so never drop one. Each picture is the recipe `camp-KEY`."""

from typing import NamedTuple

from django.utils.translation import gettext_noop


class Spot(NamedTuple):
    """A place in the camp's picture. What stands lower is drawn in front."""

    middle: int
    feet: int
    size: int


class Thing(NamedTuple):
    name: str
    joke: str
    price: int
    spot: Spot


def picture_of(key: str) -> str:
    return f"camp-{key}"


THINGS = {
    "sunflower": Thing(
        gettext_noop("Cool Sunflower"),
        gettext_noop("It stares at the sun all day, so it came prepared."),
        200,
        Spot(20, 292, 46),
    ),
    "snail": Thing(
        gettext_noop("Racing Snail"),
        gettext_noop("It is on its first lap. Please do not distract it."),
        400,
        Spot(298, 299, 30),
    ),
    "kite": Thing(
        gettext_noop("Nervous Kite"), gettext_noop("Nobody asked whether it likes heights."), 600, Spot(128, 88, 46)
    ),
    "washing": Thing(
        gettext_noop("Line of Odd Socks"), gettext_noop("So this is where they all go."), 900, Spot(274, 168, 56)
    ),
    "postbox": Thing(
        gettext_noop("Hungry Postbox"),
        gettext_noop("It ate your homework. You have witnesses."),
        1200,
        Spot(462, 232, 46),
    ),
    "pond": Thing(
        gettext_noop("Royal Pond"),
        gettext_noop("He says he is a prince. He says a lot of things."),
        1600,
        Spot(448, 298, 60),
    ),
    "sofa": Thing(gettext_noop("Outdoor Sofa"), gettext_noop("The bear was there first."), 2000, Spot(84, 226, 58)),
    "cloud": Thing(gettext_noop("Pet Cloud"), gettext_noop("Almost house-trained."), 2500, Spot(196, 84, 44)),
    "snowman": Thing(
        gettext_noop("Summer Snowman"), gettext_noop("Nobody has told him. Do not tell him."), 3000, Spot(27, 228, 54)
    ),
    "bath": Thing(
        gettext_noop("The Duck’s Bath"),
        gettext_noop("You may have a turn when the duck has finished."),
        3500,
        Spot(422, 238, 48),
    ),
    "telescope": Thing(
        gettext_noop("Owl’s Telescope"),
        gettext_noop("On a clear night you can see the weekend."),
        4000,
        Spot(454, 182, 46),
    ),
    "slide": Thing(
        gettext_noop("Penguin Slide"), gettext_noop("He said one more go. That was in March."), 4500, Spot(408, 174, 56)
    ),
    "rainbow": Thing(
        gettext_noop("Second-Hand Rainbow"),
        gettext_noop("One careful owner. Gold not included."),
        5000,
        Spot(290, 142, 170),
    ),
    "rocket": Thing(
        gettext_noop("Cardboard Rocket"),
        gettext_noop("It has been to the moon twice, and back for tea."),
        6000,
        Spot(130, 164, 68),
    ),
    "balloon": Thing(
        gettext_noop("Sheep’s Balloon"), gettext_noop("She wanted to meet the other clouds."), 7000, Spot(436, 112, 70)
    ),
    "treehouse": Thing(
        gettext_noop("Treehouse"), gettext_noop("No teachers, unless they bring biscuits."), 8000, Spot(54, 172, 120)
    ),
    "saucer": Thing(
        gettext_noop("Lost Flying Saucer"), gettext_noop("They only stopped to ask the way."), 9000, Spot(370, 84, 48)
    ),
    "castle": Thing(
        gettext_noop("Bouncy Castle"),
        gettext_noop("Never captured. Attackers have to take their shoes off."),
        12000,
        Spot(342, 170, 84),
    ),
}
