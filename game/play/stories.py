"""Which stories and ranks are open to a pupil, and which story to suggest."""

from typing import NamedTuple

from django.db.models import Count, Q

from game.achievements.career import FEWEST_STEPS
from game.art import backdrops
from game.content.sceneries import SCENERIES
from game.models import Camp, Creature, Player, Story
from game.rules.catalogue import Catalogue
from game.rules.ranks import has_ranks
from game.rules.run import TOP_RANK
from game.words.meeting import creature_key, event_key
from game.words.story_rules import rule_of

RUNS_TO_OPEN = 3  # finished runs of a story that open the next, if none of them is won
MOST_VISITORS = 3  # named on the start page
# Roughly how many of each a run meets.
MET_IN_A_RUN = {"monsters": 9, "bosses": 3, "events": 2, "wild": 1, "foes": 0.3}


class Offer(NamedTuple):
    story: Story
    finished: int
    is_won: bool
    opened_by: "Offer | None"  # the story to play first, or None if this one is open
    unmet: int
    novelty: float  # about how many new things a run would meet

    @property
    def id(self) -> int:
        return self.story.pk or 0

    @property
    def is_new(self) -> bool:
        return bool(self.id and not self.opened_by and not self.finished)

    @property
    def rule(self) -> str:
        return rule_of(self.story)

    @property
    def backdrop(self) -> str:
        return backdrops.picture_of(SCENERIES[self.story.scenery].places[0].backdrop, "far")


def offers(catalogue: Catalogue, camp: Camp, is_teacher: bool = False) -> list[Offer]:
    """In order. A story that has been played stays open, whatever is put before it."""
    found: list[Offer] = []
    met, all_open = set(camp.met), is_teacher or catalogue.world.stories_open
    played = _progress(catalogue, camp)
    for story in catalogue.playable_stories:
        own, before = played.get(story.key, {}), found[-1] if found else None
        is_open = all_open or own or not before or before.is_won or before.finished >= RUNS_TO_OPEN
        things = catalogue.memo(_things_in, story.pk)
        unmet = {kind: len(keys - met) for kind, keys in things.items()}
        novelty = sum(MET_IN_A_RUN[kind] * unmet[kind] / len(keys) for kind, keys in things.items() if keys)
        progress = own.get("finished", 0), bool(own.get("ranks"))
        found.append(Offer(story, *progress, None if is_open else before, sum(unmet.values()), novelty))
    return found


def _progress(catalogue: Catalogue, camp: Camp) -> dict[str, dict[str, int]]:
    """The camp knows stories by name. If it has one that this world lacks, the runs may show that it was renamed."""
    if camp.stories.keys() <= {each.key for each in catalogue.stories.values()}:
        return camp.stories
    runs = Player.objects.filter(account_id=camp.pk, world=catalogue.world.pk, steps__gte=FEWEST_STEPS)
    counted = runs.exclude(ending="").exclude(story=None).values_list("story__key")
    found = counted.annotate(Count("pk"), wins=Count("pk", filter=Q(ending="won")))
    return camp.stories | {
        key: {"finished": finished, "ranks": wins}
        for key, finished, wins in found
        if finished > camp.stories.get(key, {}).get("finished", 0)
    }


def _things_in(catalogue: Catalogue, story_id: int | None) -> dict[str, set[str]]:
    cast, scenery = catalogue.casts[story_id], SCENERIES[catalogue.stories[story_id].scenery]
    kinds = (kind for kind in MET_IN_A_RUN if kind != "events")
    creatures = {kind: {creature_key(each.name) for each in getattr(cast, kind)} for kind in kinds}
    return creatures | {"events": set(map(event_key, scenery.events))}


def suggested(on_offer: list[Offer]) -> Offer:
    """The story that opens the next, or else one not yet finished, or else one with much left to find."""
    keys = (each.opened_by for each in on_offer if each.opened_by and not each.opened_by.opened_by)
    unplayed = (each for each in on_offer if not each.opened_by and not each.finished)
    # Divided, or a pupil who keeps falling early in one story would be sent there for ever.
    playable = (each for each in on_offer if not each.opened_by)
    most_to_find = max(playable, key=lambda each: (1 + each.novelty) / (1 + each.finished))
    return next(keys, None) or next(unplayed, most_to_find)


def top_rank(catalogue: Catalogue, camp: Camp, is_teacher: bool = False) -> int:
    """A win in any story opens the next rank in all of them."""
    won = TOP_RANK if is_teacher else max((each["ranks"] for each in camp.stories.values()), default=0)
    return min(won, TOP_RANK) if has_ranks(catalogue.world) else 0


def visitors(catalogue: Catalogue, week: int) -> list[Creature]:
    """This week's, if they can turn up in any story."""
    return [each for each in catalogue.cast.unusual if each.week == week][:MOST_VISITORS]
