"""A pupil's companions, and how they grow."""

from game.camp import ledger
from game.models import Camp, Creature
from game.rules.pets import Pet

GROWTH_FOR = {1: 0, 2: 20, 3: 60}  # by form


def form_of(growth: int) -> int:
    return max(form for form, needed in GROWTH_FOR.items() if growth >= needed)


def pets_of(camp: Camp) -> dict[str, Pet]:
    """By species key."""
    return {
        key: Pet(
            each["name"], each["picture"], each["element"], each.get("nickname", ""), form_of(each.get("growth", 0))
        )
        for key, each in camp.companions.items()
    }


def grown_camp(account_id: int) -> Camp:
    """The camp, once its companion has had the growth that is due."""
    return ledger.camp_of(account_id)


def take_along(account_id: int, species: Creature, nickname: str | None) -> None:
    """Makes it the companion that grows. With None, it keeps its name."""
    with ledger.changing(account_id) as camp:
        ledger.add_companion(camp, species)
        camp.companion = species.key
        if nickname is not None:
            camp.companions[species.key]["nickname"] = nickname
