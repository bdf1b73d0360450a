"""Reads a run for whoever may see it, and remembers what was read."""

import pickle
from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, F, JSONField, OuterRef, Subquery
from django.utils.functional import SimpleLazyObject

from game.models import Account, Homework, Inventory, Membership, Player, World
from game.models.homework import earliest_due_that_counts
from game.rules.run import Run
from game.turns import holds
from game.turns.catalogues import catalogue_at, catalogue_of
from game.turns.prepared import Prepared

PLAYER_FIELDS = [field.attname for field in Player._meta.concrete_fields]
JSON_FIELDS = [field.attname for field in Player._meta.concrete_fields if isinstance(field, JSONField)]

_PLAYER: Prepared[Any] = Prepared(
    lambda pk: Player.objects.filter(pk=pk).annotate(
        revision=F("world__revision"),
        class_id=F("world__classroom_id"),
        class_paused=F("world__classroom__paused"),
        today_id=F("world__classroom__today_id"),
        teacher_id=F("world__classroom__teacher_id"),
        homework_due=Subquery(Homework.objects.filter(world=OuterRef("world_id")).order_by("-due").values("due")[:1]),
        is_member=Exists(
            Membership.objects.filter(
                account_id=OuterRef("account_id"), classroom_id=OuterRef("world__classroom_id"), removed=False
            )
        ),
    )
)
_BAG = Prepared(lambda pk: Inventory.objects.filter(player_id=pk))


class StoredRun(Run):
    """A run from the database, as one account sees it. It remembers what was stored, to save the rest."""

    def __init__(self, player_id: int, viewer: Account) -> None:
        if (player := _PLAYER.first(player_id)) is None:
            raise Player.DoesNotExist
        self.is_own = player.account_id == viewer.pk
        self.viewer_teaches = viewer.is_superuser or (viewer.is_staff and _teaches(viewer, player))
        is_public = player.class_id is None
        if not self.viewer_teaches and not (self.is_own and (is_public or player.is_member)):
            raise Player.DoesNotExist
        catalogue = catalogue_at(player.world_id, player.revision)
        rows = _BAG.all(player_id)
        if any(row.item_id not in catalogue.items for row in rows):  # bought, in another tab, just now
            catalogue = catalogue_of(World.objects.get(pk=player.world_id))
        self.stored_bag = _contents(rows)
        caught = SimpleLazyObject(lambda: set(player.catches.values_list("creature_id", flat=True)))
        super().__init__(player, catalogue, rows, caught)
        # Taken after today's maximums are applied, so that a mistyped one does no harm that outlasts its undo.
        self.stored_fields = _fingerprints(player)
        can_be_held = not self.viewer_teaches and not player.ending
        self.hold = _hold_on(player, viewer) if can_be_held else None
        if can_be_held and not self.world.visible:
            self.hold = self.hold or holds.Hold()

    @property
    def has_homework(self) -> bool:
        due = vars(self.player)["homework_due"]
        return bool(due and not self.viewer_teaches and due >= earliest_due_that_counts())

    def changed_fields(self) -> dict[str, Any]:
        now = self._storing = _fingerprints(self.player)
        return {name: getattr(self.player, name) for name, was in self.stored_fields.items() if now[name] != was}

    def mark_stored(self) -> None:
        """What `changed_fields` last gave has been committed, so the run can take another turn."""
        self.stored_fields, self.stored_bag = self._storing, _contents(self.bag.values())
        self.new_rows = []


def _teaches(teacher: Account, player: Any) -> bool:
    if player.class_id is None:
        return False
    return player.teacher_id == teacher.pk or teacher.shared_classrooms.filter(pk=player.class_id).exists()


def _hold_on(player: Any, viewer: Account) -> holds.Hold | None:
    # Most turns can tell that there is none without another query.
    if player.class_id:
        possible = player.class_paused or player.today_id not in (None, player.world_id)
    else:
        possible = viewer.managed_by_id
    return holds.hold_on(viewer, holds.classes_of(viewer), player.world_id, player.class_id) if possible else None


def _fingerprints(player: Player) -> dict[str, Any]:
    """JSON is frozen as bytes: a list or dict that is changed in place would still equal itself."""
    values = vars(player)
    return {name: values[name] for name in PLAYER_FIELDS} | {name: pickle.dumps(values[name]) for name in JSON_FIELDS}


def _contents(bag: Iterable[Inventory]) -> dict[int, tuple[int, bool]]:
    return {row.item_id: (row.quantity, row.worn) for row in bag}
