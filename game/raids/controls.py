"""Starting, pausing and closing a class's raid, and which raid the projector shows."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.errors import NotAllowed
from game.goals.filling import update_goal
from game.goals.showing import boss_waiting
from game.models import Classroom, Raid, Raider, World
from game.models.classroom import LAPSES_AFTER
from game.models.raid import PRESENT_FOR
from game.rules.raid.battle import Battle
from game.rules.raid.bosses import OPEN_TO_ALL, open_after, summon
from game.turns.raiding import raiders_since

ENDING_STAYS = timedelta(minutes=15)  # how long an ending stays on the projector, even if pupils start new runs


def latest_battle(classroom: Classroom) -> Battle | None:
    """The class's newest raid. If a raid is open it is this one, since a class has only one at a time."""
    raids = classroom.raids.annotate(active=raiders_since(timezone.now() - PRESENT_FOR)).select_related("world")
    raid = raids.order_by("-pk").first()
    return Battle(raid, vars(raid)["active"]) if raid else None


def next_boss(classroom: Classroom) -> str:
    """What the class's goals have opened comes first, the newest first. Then its bosses take turns."""
    keys, met = open_after(classroom.goals_reached), list(classroom.raids.order_by("pk").values_list("boss", flat=True))
    unmet = [key for key in keys[OPEN_TO_ALL:] if key not in met]
    turn = keys.index(met[-1]) + 1 if met and met[-1] in keys else 0
    return boss_waiting(classroom) or (unmet[-1] if unmet else keys[turn % len(keys)])


@transaction.atomic
def start(classroom: Classroom, world: World, length: str, boss: str) -> Raid:
    """With no `boss`, uses the class's next."""
    classroom.worlds.lock()
    if classroom.raids.open().exists():
        raise NotAllowed(_("This class is in a raid already. Close that one first."))
    update_goal(classroom)
    raid = summon(boss or next_boss(classroom), 1, length)
    raid.classroom, raid.world = classroom, world
    classroom.raids.filter(put_away=False).update(put_away=True)
    raid.save()
    classroom.lift_pause()
    classroom.take_off_screen()
    return raid


def pause(raid: Raid) -> None:
    Raid.objects.open().filter(pk=raid.pk, paused_at=None).update(paused_at=timezone.now())


@transaction.atomic
def resume(raid: Raid) -> None:
    """Resumes the raid, whether it was paused, its class was paused, or it lapsed because nobody played."""
    classroom, raids = raid.classroom, Raid.objects.open().filter(pk=raid.pk)
    if raids.update(paused_at=None, played_at=timezone.now()):
        stops = [raid.paused_at, classroom.pause_pressed_at if classroom.paused_until else None]
        _keep_raiders_active(raids, min(filter(None, stops), default=None))
        classroom.lift_pause()


@transaction.atomic
def resume_class(classroom: Classroom) -> None:
    """Lifts the class's pause. A raid that was paused separately stays paused."""
    if classroom.paused_until:
        _keep_raiders_active(classroom.raids.open().filter(paused_at=None), classroom.pause_pressed_at)
    classroom.lift_pause()


def _keep_raiders_active(raids: QuerySet[Raid], paused_at: datetime | None) -> None:
    """Moves `active_at` forward by the length of the pause, so that raiders who were active still count as active."""
    if paused_at:
        held = Raider.objects.filter(raid__in=raids, active_at__range=(paused_at - PRESENT_FOR, paused_at))
        held.update(active_at=F("active_at") + (timezone.now() - paused_at))


def close(raid: Raid) -> None:
    Raid.objects.open().filter(pk=raid.pk).update(ending="closed", played_at=timezone.now())


def forget_name(raid: Raid, name: str) -> None:
    """Removes a deleted raider's name and moves. The caller must have locked the raid and then read it."""

    def without_them(move: dict[str, Any]) -> dict[str, Any]:
        return move | {helper: "" for helper in ("spell_by", "opened_by") if move.get(helper) == name}

    Raid.objects.filter(pk=raid.pk).update(
        feed=[without_them(move) for move in raid.feed if move["who"] != name],
        spells=[each for each in raid.spells if each != name],
        openings=[each for each in raid.openings if each != name],
    )
    for pk, latest in raid.raiders.values_list("pk", "latest"):
        if without_them(latest) != latest:
            raid.raiders.filter(pk=pk).update(latest=without_them(latest))


def raid_to_show(classroom: Classroom) -> Battle | None:
    """The raid for the projector: an open raid that has not lapsed, or a raid that has just ended."""
    if not (battle := latest_battle(classroom)):
        return None
    raid = battle.raid
    stays = ENDING_STAYS if raid.ending else LAPSES_AFTER
    return battle if not raid.put_away and timezone.now() - raid.played_at < stays else None


def put_raids_away(classroom: Classroom) -> None:
    classroom.raids.exclude(ending="").filter(put_away=False).update(put_away=True)
