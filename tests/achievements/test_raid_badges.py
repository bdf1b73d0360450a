"""The badges that raids earn."""

import pytest
from django.utils import timezone

from game.achievements import awarding, badge_progress, badges
from game.achievements.career import Bout, Career
from game.classes import deleting
from game.models import Achievements, Answer, Membership, Raid, Raider
from game.rules.raid.bosses import BOSSES
from tests.factories import ClassroomFactory, MembershipFactory, RaidFactory
from tests.raids.conftest import again, say

LOST = Bout(1, None, 1, 0, timezone.now(), "golem", "lost", 0)
WON = LOST._replace(ending="won")
# Raids that earn each badge, and raids or practices that just fail to.
RAID_FEATS = {
    "raider": ([LOST], [Bout(None, 1, 9, 9, timezone.now(), "", "", 0)]),
    "raid_won": ([WON], [LOST, LOST._replace(ending="closed"), LOST._replace(ending="")]),
    "five_raids": ([WON] * 5, [*[WON] * 4, LOST]),
    "raid_bosses": ([WON._replace(boss=boss) for boss in list(BOSSES)[:6]], [WON] * 6),
    "raid_helper": ([LOST._replace(aids=7), WON._replace(aids=8)], [WON._replace(aids=14)]),
}


@pytest.fixture
def ann(new_pupil):
    """Her account was made elsewhere, so it outlasts the class."""
    return new_pupil(managed_by=None)


def raided(pupil, world, answers=1, boss="golem", aids=0):
    raid = RaidFactory(world=world, boss=boss, ending="won", boss_hp=0)
    raider = Raider.objects.create(
        raid=raid, account=pupil.account, name="Bold Owl", role="knight", aids=aids, latest={"type": "joined"}
    )
    for _ in range(answers):
        Answer.objects.create(account=pupil.account, world=world, raider=raider, topic_id=1, right=True)
    return raid


def announced(pupil, raid):
    return pupil.get(raid.get_absolute_url()).values("data-badge")


@pytest.mark.parametrize("key", RAID_FEATS)
def test_each_is_earned_as_it_says_and_unlocks_one_thing(key):
    enough, not_quite = (badge_progress.reached(Career([], bouts), {}) for bouts in RAID_FEATS[key])
    assert (key in enough, key in not_quite) == (True, False)
    assert bool(badges.BADGES[key].title) != bool(badges.BADGES[key].portrait)


@pytest.mark.slow
def test_a_raid_played_to_victory_counts_special_moves_and_announces_its_badges(ann, new_pupil, class_world, unit):
    unit(right="Right", wrong="Wrong")
    url = RaidFactory(world=class_world).get_absolute_url()
    bo, watcher = new_pupil().get(url).choose("h"), new_pupil().get(url).choose("t")
    say(bo).choose("special")  # there is nothing to mend, so it is a strike
    page = say(ann.get(url).choose("w")).choose("special")
    Raid.objects.update(boss_hp=1)
    end = say(page).choose("strike")
    assert dict(Raider.objects.values_list("role", "aids")) == {"wizard": 1, "healer": 0, "thief": 0}
    assert [each.values("data-badge") for each in (end, again(end), again(bo))] == [["raider", "raid_won"]] * 3
    assert again(watcher).values("data-badge") == []


@pytest.mark.slow
def test_each_badge_is_announced_by_the_raid_that_completed_it(ann, class_world):
    raids = [raided(ann, class_world, answers=4) for _ in range(5)]
    assert [announced(ann, raid) for raid in raids] == [["raider", "raid_won"], [], ["ten_right"], [], ["five_raids"]]


DELETIONS = {
    "world": lambda world: deleting.delete_world(world),
    "class": lambda world: deleting.delete_class(world.classroom),
    "membership": lambda world: deleting.delete_from_class(Membership.objects.get()),
}


@pytest.mark.parametrize("what", DELETIONS)
def test_badges_and_progress_outlive_a_deletion(ann, class_world, what):
    for boss in ("golem", "golem", "hydra", "ghost"):
        raided(ann, class_world, boss=boss, aids=2)
    DELETIONS[what](class_world)
    assert (Raider.objects.count(), set(Achievements.objects.get().badges)) == (0, {"raider", "raid_won"})
    other = MembershipFactory(account=ann.account, classroom=ClassroomFactory()).classroom
    assert announced(ann, raided(ann, other.worlds.get(), boss="hydra", aids=1)) == ["five_raids"]
    so_far = {each.key: each.so_far for each in badge_progress.progress(*awarding.award(ann.account.pk))}
    assert (so_far["raid_bosses"], so_far["raid_helper"]) == (3, 9)
