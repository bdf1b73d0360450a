from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from game.content import read
from game.models import Creature, Item, Question, Scene, Story, Topic, World
from game.questions.bank import Bank, Deck, Source
from game.questions.kinds import with_keys

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
SHELVES: list[str] = Item.Kind.values
# These keep play going, at the same odds, when a teacher has removed everything of a kind.
STAND_INS = {"scene": "The road goes on…", "foe": "stranger", "monster": "Nameless Thing", "wild": "Stray"}


FIRST_STORY = read("quest")["first_story"]


class Cast(NamedTuple):
    """Who and what can be met in one story."""

    scenes: list[Scene]
    foes: list[Creature]
    monsters: list[Creature]
    wild: list[Creature]
    bosses: list[Creature]
    unusual: list[Creature]  # rare or seasonal, of any kind, and in none of the other lists


class Catalogue:
    """A world's numbers and content, sorted for play. Runs share it, so nothing may change it."""

    def __init__(
        self,
        world: World,
        items: Iterable[Item],
        creatures: Iterable[Creature],
        scenes: Iterable[Scene],
        stories: Iterable[Story] = (),
        topics: Iterable[Source] = (),
    ) -> None:
        self.world = world
        # Looked up by ids that may be blank, such as a monster’s drop.
        self.items: dict[int | None, Item] = {item.pk: item for item in items}
        self.creatures: dict[int | None, Creature] = {creature.pk: creature for creature in creatures}
        self.stories: dict[int | None, Story] = {None: Story(**FIRST_STORY)} | {each.pk: each for each in stories}
        self.scenes = [scene for scene in scenes if not scene.retired]
        foes, monsters, wild = ([Creature(name=STAND_INS[kind], kind=kind)] for kind in ("foe", "monster", "wild"))
        first = self._cast_of(None, Cast([Scene(name=STAND_INS["scene"])], foes, monsters, wild, [], []))
        self.casts = {pk: self._cast_of(pk, first) if pk else first for pk in self.stories}
        self.starters = self.living("starter")
        self.kits = [item for item in self.items.values() if item.kit and not item.retired]
        self.bank = Bank.of(topics if world.asks_questions else (), world.odds)
        self._memo: dict[Hashable, Any] = {}

    def _cast_of(self, story_id: int | None, stand_ins: Cast) -> Cast:
        living = [each for each in self.creatures.values() if not each.retired]
        own = [each for each in living if each.story_id == story_id and not each.is_unusual]
        return Cast(
            [each for each in self.scenes if each.story_id == story_id] or stand_ins.scenes,
            [each for each in own if each.kind == "foe"] or stand_ins.foes,
            [each for each in own if each.kind == "monster"] or stand_ins.monsters,
            [each for each in own if each.kind == "wild"] or stand_ins.wild,
            [each for each in own if each.kind == "boss"] or stand_ins.bosses,
            [each for each in living if each.is_unusual and each.story_id in (story_id, None)],
        )

    @property
    def cast(self) -> Cast:
        """That of the first story, which is the only one in a world with no crossroads."""
        return self.casts[None]

    @cached_property
    def playable_stories(self) -> list[Story]:
        """In the order in which they open."""
        return [each for each in self.stories.values() if not each.pk or (self.world.crossroads and not each.retired)]

    def memo(self, work_out: Callable[["Catalogue", *Arguments], T], *arguments: *Arguments) -> T:
        """Caches `work_out(self, *arguments)`, which must depend on nothing else."""
        key = (work_out, *arguments)
        if key not in self._memo:
            self._memo[key] = work_out(self, *arguments)
        return self._memo[key]

    def living(self, kind: str) -> list[Creature]:
        return [each for each in self.creatures.values() if each.kind == kind and not each.retired]

    @cached_property
    def items_by_key(self) -> dict[str, Item]:
        return {item.key: item for item in self.items.values()}

    @cached_property
    def scenes_by_name(self) -> dict[str, Scene]:
        return {scene.name: scene for scene in self.scenes}

    @cached_property
    def shop(self) -> list[Item]:
        on_sale = [item for item in self.items.values() if not item.retired]
        return sorted(on_sale, key=shelf_order)


def shelf_order(item: Item) -> tuple[int, int, int]:
    return SHELVES.index(item.kind), item.price, item.pk


def deck_of(topic: Topic, questions: Iterable[Question]) -> Deck:
    return Deck(with_keys([each.asked(topic) for each in questions if not each.retired]))
