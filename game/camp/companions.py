"""A pupil's companions, and how they grow.

An answer is counted once, and what it gave is added to the companion that was out. Nothing is ever worked out again
from old answers, so forgetting, marking again and deleting take nothing away.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import Subquery
from django.db.models.functions import Coalesce

from game.camp import ledger
from game.camp.growth import GROWTH_FOR
from game.camp.recent_answers import gain_after
from game.models import Answer, Camp, Creature
from game.models.achievements import NO_RUN
from game.rules.pets import Pet
from game.words.foe_names import foe_title
from game.words.nicknames import NICKNAMES


class Progress(NamedTuple):
    """On the way from one form to the next."""

    so_far: int
    whole: int


def form_for(growth: int) -> int:
    return max(form for form, needed in GROWTH_FOR.items() if growth >= needed)


def pets_of(camp: Camp) -> dict[str, Pet]:
    """By species key."""
    return {
        key: Pet(
            each["name"], each["picture"], each["element"], each.get("nickname", ""), form_for(each.get("growth", 0))
        )
        for key, each in camp.companions.items()
    }


def in_order(camp: Camp) -> dict[str, Pet]:
    """The one that is out, and then the most grown."""
    pets = pets_of(camp)
    keys = sorted(pets, key=lambda key: (key != camp.companion, -camp.companions[key].get("growth", 0), key))
    return {key: pets[key] for key in keys}


def name_of(pet: Pet) -> str:
    return str(NICKNAMES.get(pet.nickname) or foe_title(pet.name))


def progress_of(camp: Camp, key: str) -> Progress | None:
    """None if it is fully grown."""
    growth = camp.companions[key].get("growth", 0)
    form = form_for(growth)
    if form + 1 not in GROWTH_FOR:
        return None
    return Progress(growth - GROWTH_FOR[form], GROWTH_FOR[form + 1] - GROWTH_FOR[form])


def all_growth(camp: Camp) -> int:
    return camp.spare_growth + sum(each.get("growth", 0) for each in camp.companions.values())


def grown_camp(account_id: int) -> Camp:
    """The camp, once its companion has had the growth that is due."""
    counted = Camp.objects.filter(pk=account_id).values("counted")
    is_due = Answer.objects.filter(account_id=account_id, pk__gt=Coalesce(Subquery(counted), 0)).exists()
    return bring_home(account_id) if is_due else ledger.camp_of(account_id)


def bring_home(account_id: int, ending: Collection[int] = ()) -> Camp:
    """Stores all that is due. Call it in the transaction that deletes answers, or the runs in `ending`."""
    with _growing(account_id, ending) as camp:
        return camp


def take_along(account_id: int, species: Creature, nickname: str) -> None:
    """Makes it the companion that grows."""
    camp = ledger.camp_of(account_id)
    if (pet := pets_of(camp).get(species.key)) and camp.companion == species.key:
        wanted = species.name, species.stored_picture, species.element, nickname
        if (pet.name, pet.picture, pet.element, pet.nickname) == wanted:
            return
    with _growing(account_id) as camp:
        ledger.add_companion(camp, species)
        _send_out(camp, species.key)
        camp.companions[species.key]["nickname"] = nickname


def choose(account_id: int, key: str) -> None:
    """The same, for one that is already in the camp."""
    with _growing(account_id) as camp:
        _send_out(camp, key)


def rename(account_id: int, key: str, nickname: str) -> None:
    with ledger.changing(account_id) as camp:
        camp.companions[key]["nickname"] = nickname


def grew_lately(camp: Camp, run_id: int) -> Pet | None:
    """The companion whose new form this run's end page announces. No form is announced by more than one page."""
    announce_new_form(camp, run_id)
    told = (pet for key, pet in pets_of(camp).items() if camp.companions[key].get("announced") == [pet.form, run_id])
    return next(told, None)


def announce_new_form(camp: Camp, run_id: int = NO_RUN) -> Pet | None:
    """A companion whose form no page has told of. From now on, one has."""
    if not _unannounced(camp):
        return None
    with ledger.changing(camp.pk) as locked:
        if key := _unannounced(locked):
            locked.companions[key]["announced"] = [pets_of(locked)[key].form, run_id]
    camp.companions = locked.companions
    return pets_of(camp).get(key)


def _unannounced(camp: Camp) -> str:
    pets = pets_of(camp).items()
    return next((key for key, pet in pets if pet.form > camp.companions[key].get("announced", [1])[0]), "")


@contextmanager
def _growing(account_id: int, ending: Collection[int] = ()) -> Iterator[Camp]:
    """Answers are read before the lock is taken, and again only if another request has counted some meanwhile."""
    gain = gain_after(account_id, Camp.objects.filter(pk=account_id).values_list("counted", flat=True).first() or 0)
    with ledger.changing(account_id, ending) as camp:
        if camp.counted != gain.after:
            gain = gain_after(account_id, camp.counted)
        camp.counted = gain.through
        camp.spare_growth += gain.growth
        if camp.companion:
            _send_out(camp, camp.companion)
        yield camp


def _send_out(camp: Camp, key: str) -> None:
    companion = camp.companions[key]
    companion["growth"] = companion.get("growth", 0) + camp.spare_growth
    camp.companion, camp.spare_growth = key, 0
