"""Reads a run for whoever may see it, and remembers what was read."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db.models import F, OuterRef
from django.utils.functional import SimpleLazyObject

from game.db.prepared import Prepared
from game.db.snapshots import Snapshot
from game.models import Account, Catch, Inventory, Player, World
from game.models.classroom import Archived
from game.models.raid import forgotten_before
from game.questions.bank import Bank
from game.rules.run import Run
from game.turns import agendas, homework, lessons, viewers
from game.turns.catalogues import StoredCatalogue, catalogue_at, catalogue_of
from game.turns.lessons import lessons_of

_PLAYER: Prepared[Any] = Prepared(
    lambda pk, since: Player.objects.filter(pk=pk).annotate(
        revision=F("world__revision"),
        class_id=F("world__classroom_id"),
        today_id=F("world__classroom__today_id"),
        **viewers.class_columns("world__classroom", OuterRef("account_id")),
        **lessons.invitation_columns(since),
    )
)
_BAG = Prepared(lambda pk: Inventory.objects.filter(player_id=pk))
_CAUGHT = Prepared(lambda pk: Catch.objects.filter(player_id=pk).values_list("creature_id"))


class StoredRun(Run):
    """A run from the database, as one account sees it. It keeps a snapshot, so that only changes are saved."""

    catalogue: StoredCatalogue

    def __init__(self, player_id: int, viewer: Account) -> None:
        if (player := _PLAYER.first(player_id, forgotten_before())) is None:
            raise Player.DoesNotExist
        self.is_own = player.account_id == viewer.pk
        self.class_language: str | None = None if player.archived_at else player.class_language
        self.invited_to = lessons.Invitations.on(player) if self.is_own else None
        self.viewer_teaches = viewers.teaches(viewer, player.class_id, player.teacher_id)
        self.is_silenced = bool(player.class_silent) and not self.viewer_teaches
        is_public = player.class_id is None
        if not self.viewer_teaches and not (self.is_own and (is_public or player.is_member)):
            raise Player.DoesNotExist
        if player.archived_at and self.is_own and not player.ending:
            raise Archived(player.class_id)
        catalogue = catalogue_at(player.world_id, player.revision)
        rows = _BAG.all(player_id)
        if any(row.item_id not in catalogue.items for row in rows):  # bought, in another tab, just now
            catalogue = catalogue_of(World.objects.get(pk=player.world_id))
        self.stored_bag = _contents(rows)
        caught = SimpleLazyObject(lambda: {each for (each,) in _CAUGHT.all(player_id)})
        super().__init__(player, catalogue, rows, caught)
        # Taken after values are capped at the world's maximums, so that a teacher's mistyped maximum can be undone.
        self.stored = Snapshot(player)
        can_be_held = not self.viewer_teaches and not player.ending
        self.hold = _hold_on(player, viewer) if can_be_held else None
        if can_be_held and not self.world.visible:
            self.hold = self.hold or lessons.Hold()

    @property
    def has_homework(self) -> bool:
        return bool(self.catalogue.homework) and not self.viewer_teaches

    @cached_property
    def bank(self) -> Bank:
        """It is read when a question is about to be asked, and only then is the run's agenda brought up to date."""
        return self.catch_up() if self.catalogue.bank.topics or self.has_homework else self.catalogue.bank

    def catch_up(self) -> Bank:
        """A contest has no agenda and asks no homework, since it must be the same for everyone."""
        player, catalogue = self.player, self.catalogue
        if player.attempt:
            if self.has_homework:
                agendas.catch_up(self.memory, player.account_id, catalogue, catalogue.bank, adapts=False)
            return catalogue.bank
        is_today = vars(player)["today_id"] == self.world.pk
        to_ask = homework.asked_in(catalogue, is_today) if self.has_homework else []
        return agendas.catch_up(self.memory, player.account_id, catalogue, catalogue.bank, to_ask)

    def mark_stored(self) -> None:
        """Call after committing the run's changes, so that it can take another turn."""
        self.stored.catch_up()
        self.stored_bag = _contents(self.bag.values())
        self.new_rows = []
        vars(self).pop("bank", None)


def _hold_on(player: Any, viewer: Account) -> lessons.Hold | None:
    # The columns already loaded usually rule out a hold, which saves a query.
    if player.class_id:
        possible = player.class_paused or player.today_id not in (None, player.world_id)
    else:
        possible = viewer.managed_by_id
    return lessons.hold_on(viewer, lessons_of(viewer), player.world_id, player.class_id) if possible else None


def _contents(bag: Iterable[Inventory]) -> dict[int, tuple[int, bool]]:
    return {row.item_id: (row.quantity, row.worn) for row in bag}
