"""Reads a run for whoever may see it, and remembers what was read."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, F, OuterRef, Subquery
from django.utils.functional import SimpleLazyObject

from game.models import Account, Homework, Inventory, Membership, Player, Raid, World
from game.models.homework import earliest_due_that_counts
from game.models.raid import earliest_play_that_counts
from game.rules.run import Run
from game.turns import holds
from game.turns.catalogues import catalogue_at, catalogue_of
from game.turns.prepared import Prepared
from game.turns.snapshots import Snapshot

PLAYER_FIELDS = [field.attname for field in Player._meta.concrete_fields]
LATEST_DUE = Subquery(Homework.objects.filter(world=OuterRef("world_id")).order_by("-due").values("due")[:1])

_PLAYER: Prepared[Any] = Prepared(
    lambda pk, since: Player.objects.filter(pk=pk).annotate(
        revision=F("world__revision"),
        class_id=F("world__classroom_id"),
        class_paused=F("world__classroom__paused"),
        today_id=F("world__classroom__today_id"),
        teacher_id=F("world__classroom__teacher_id"),
        homework_due=LATEST_DUE,
        raid_id=Subquery(Raid.objects.inviting(OuterRef("account_id"), since).order_by("-pk").values("pk")[:1]),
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
        if (player := _PLAYER.first(player_id, earliest_play_that_counts())) is None:
            raise Player.DoesNotExist
        self.is_own = player.account_id == viewer.pk
        self.invited_to: int | None = player.raid_id if self.is_own else None
        self.viewer_teaches = teaches(viewer, player.class_id, player.teacher_id)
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
        self.stored = Snapshot(player)
        can_be_held = not self.viewer_teaches and not player.ending
        self.hold = _hold_on(player, viewer) if can_be_held else None
        if can_be_held and not self.world.visible:
            self.hold = self.hold or holds.Hold()

    @property
    def has_homework(self) -> bool:
        due = vars(self.player)["homework_due"]
        return bool(due and not self.viewer_teaches and due >= earliest_due_that_counts())

    def mark_stored(self) -> None:
        """Its changes have been committed, so the run can take another turn."""
        self.stored.catch_up()
        self.stored_bag = _contents(self.bag.values())
        self.new_rows = []


def teaches(viewer: Account, class_id: int | None, lead_id: int | None) -> bool:
    """As `Classroom.is_taught_by`, for a class that has not been loaded."""
    if viewer.is_superuser or not (viewer.is_staff and class_id):
        return viewer.is_superuser
    return lead_id == viewer.pk or viewer.shared_classrooms.filter(pk=class_id).exists()


def _hold_on(player: Any, viewer: Account) -> holds.Hold | None:
    # Most turns can tell that there is none without another query.
    if player.class_id:
        possible = player.class_paused or player.today_id not in (None, player.world_id)
    else:
        possible = viewer.managed_by_id
    return holds.hold_on(viewer, holds.classes_of(viewer), player.world_id, player.class_id) if possible else None


def _contents(bag: Iterable[Inventory]) -> dict[int, tuple[int, bool]]:
    return {row.item_id: (row.quantity, row.worn) for row in bag}
