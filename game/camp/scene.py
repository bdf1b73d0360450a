"""The camp's picture: what stands where, and the same in words."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.art import backdrops, heroes
from game.art.gallery import address_of, colour_address
from game.camp import companions, shop, things
from game.camp.things import THINGS, Spot
from game.models import Camp

TENT, FIRE, HERO, AT_HEEL = Spot(198, 180, 100), Spot(252, 296, 48), Spot(214, 256, 92), Spot(288, 254, 72)
BOOKCASE, PODIUM = Spot(144, 226, 58), Spot(364, 224, 70)
GRAZING = [Spot(middle, 294, 52) for middle in (342, 118, 392, 66, 170)]  # for the other companions, grandest first
TROPHIES = [Spot(middle, 205, 21) for middle in (356, 372, 340, 388)]
GROWTH_A_BOOK, BOOKS_A_SHELF, SHELVES = 15, 8, 3
FLAGS_A_SIDE = 16
COLOURS = ("#f8312f", "#fcd53f", "#00a6ed", "#00d26a", "#ff822d", "#8d65c5", "#ff6dc6")


class Figure(NamedTuple):
    picture: str
    spot: Spot
    is_turned: bool = False  # so that it faces the fire

    @property
    def address(self) -> str:
        return colour_address(self.picture)

    @property
    def transform(self) -> str:
        middle, feet, size = self.spot
        sign = -1 if self.is_turned else 1
        return f"matrix({sign} 0 0 1 {middle - sign * size // 2} {feet - size})"


class Shape(NamedTuple):
    outline: str  # an SVG path
    colour: str


class CampScene(NamedTuple):
    backdrop: str
    behind: list[Figure]  # as far forward as the bookcase
    shapes: list[Shape]
    in_front: list[Figure]
    in_words: list[str]
    badges: int
    books: int
    trophies: int


def scene_of(camp: Camp, look: Mapping[str, str], badges: int) -> CampScene:
    bought = [key for key in THINGS if shop.has(camp, shop.THING, key)]
    trophies = sum(bool(each["ranks"]) for each in camp.stories.values())
    books = min(-(-companions.all_growth(camp) // GROWTH_A_BOOK), BOOKS_A_SHELF * SHELVES)
    pets = companions.in_order(camp)
    spots = zip(pets.values(), [AT_HEEL, *GRAZING], strict=False)
    standing = [
        *(Figure(things.picture_of(key), spot) for key, spot in _fixtures(trophies).items()),
        *(Figure(things.picture_of(key), THINGS[key].spot) for key in bought),
        *(Figure("emoji-trophy", spot) for spot in TROPHIES[:trophies]),
        Figure(heroes.picture_of(look, ""), HERO),
        *(Figure(pet.shown_picture, spot, spot.middle < FIRE.middle) for pet, spot in spots),
    ]
    standing.sort(key=lambda each: each.spot.feet)
    return CampScene(
        address_of(backdrops.picture_of("camp", "far")),
        [each for each in standing if each.spot.feet <= BOOKCASE.feet],
        [*map(_book, range(books)), *_bunting(min(badges, 2 * FLAGS_A_SIDE))],
        [each for each in standing if each.spot.feet > BOOKCASE.feet],
        [*map(companions.name_of, list(pets.values())[: 1 + len(GRAZING)]), *(_(THINGS[key].name) for key in bought)],
        badges,
        books,
        trophies,
    )


def _fixtures(trophies: int) -> dict[str, Spot]:
    return {"tent": TENT, "fire": FIRE, "bookcase": BOOKCASE} | ({"podium": PODIUM} if trophies else {})


def _book(number: int) -> Shape:
    """The lowest shelf fills first. The figures follow the bookcase's recipe, on its square of 32."""
    shelf, place = divmod(number, BOOKS_A_SHELF)
    unit = BOOKCASE.size / 32
    left, base = BOOKCASE.middle + (2.5 * place - 10) * unit, BOOKCASE.feet - (4 + 8.5 * shelf) * unit
    height = (6.5, 5.2, 6, 4.8, 6.2)[number % 5] * unit
    return Shape(f"M{left:.1f} {base:.1f}v{-height:.1f}h{2.3 * unit:.1f}v{height:.1f}z", COLOURS[number * 3 % 7])


def _bunting(flags: int) -> list[Shape]:
    """Two strings hang across the top, and fill from the left."""
    half = backdrops.WIDTH // 2
    step = half / FLAGS_A_SIDE
    shapes = [Shape(f"M{x} 2q{half // 2} 44 {half} 0v1.4q{-half // 2} 44 {-half} 0z", "#fff8e8") for x in (0, half)]
    for number in range(flags):
        left = number * step
        corners = [(x, 2.5 + 88 * (x % half / half) * (1 - x % half / half)) for x in (left + 1, left + step - 1)]
        tip = left + step / 2, (corners[0][1] + corners[1][1]) / 2 + 16
        shapes.append(Shape("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in (*corners, tip)) + "z", COLOURS[number % 7]))
    return shapes if flags else []
