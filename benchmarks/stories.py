"""The stories of The Quest, played by bots: how much a pupil finds, and whether each story and trick is fair."""

from collections.abc import Iterator
from statistics import fmean

from game.balance.bots import POLICIES, USUAL_ACCURACY
from game.balance.simulator import Setup, new_run, play_one, play_out
from game.camp.ledger import camp_of
from game.dice import QuickDice
from game.models import Account, World
from game.models.creature import WEEKS_IN_A_CYCLE
from game.play import stories
from game.roles import ROLES
from game.rules import tricks
from game.rules.catalogue import Catalogue
from game.rules.run import TOP_RANK
from game.turns.catalogues import catalogue_of

RUNS, LAST, RUNS_A_WEEK = 20, 5, 2
PUPILS = 20
SAMPLES = 200  # runs of each role
KNOWING, HALF_KNOWING, GUESSING = 90, 60, 25


def new_things(world: World, name: str, policy: str = "careful", accuracy: int = USUAL_ACCURACY) -> list[int]:
    """How many foes, creatures and events are new in each run of a pupil who takes the story that is suggested."""
    account, catalogue, dice = Account.objects.create(username=name), catalogue_of(world), QuickDice(name)
    camp, counts = camp_of(account.pk), []
    for number in range(RUNS):
        story = stories.suggested(stories.offers(catalogue, camp)).story
        setup = Setup(story.pk, week=1 + number // RUNS_A_WEEK % WEEKS_IN_A_CYCLE)
        run = new_run(catalogue, dice.pick("role", list(ROLES)), dice, setup)
        play_out(run, POLICIES[policy](run, dice, ""), dice, accuracy)
        run.player.account, run.player.world, run.player.season = account, world, world.seasons.current()
        run.player.save()
        before, camp = len(camp.met), camp_of(account.pk)
        counts.append(len(camp.met) - before)
    return counts


def variety() -> Iterator[tuple[str, str]]:
    """The aims: 120 different things in 20 runs, and on average two new ones in each of the last five."""
    quest = World.objects.get(built_in="quest")
    for policy, accuracy in (("careful", KNOWING), ("careful", HALF_KNOWING), ("random", USUAL_ACCURACY)):
        pupils = [new_things(quest, f"{policy} {accuracy} {n}", policy, accuracy) for n in range(PUPILS)]
        totals, last = list(map(sum, pupils)), fmean(fmean(each[-LAST:]) for each in pupils)
        told = f"{fmean(totals):.0f} things ({min(totals)} to {max(totals)}), and {last:.1f} in each of the last five"
        yield f"{policy}, {accuracy}% right", told


def story_balance() -> Iterator[tuple[str, str]]:
    """The aims: roles within 1.10, 80% wins at 90% right, at most 20% at 25%, 25 to 45 questions, 20% at the top."""
    catalogue = catalogue_of(World.objects.get(built_in="quest"))
    by_element = {each.element: each for each in catalogue.starters}
    pairs = [(element, trick) for element in by_element for trick in tricks.tricks_of(element, form=3)]
    for story in catalogue.playable_stories:
        for element, trick in pairs:
            setup = Setup(story.pk, 0, trick, by_element[element])
            told = [_played(catalogue, setup, KNOWING), _played(catalogue, setup, GUESSING, SAMPLES // 4)]
            yield f"{story.name}, {element}, {trick}", ". ".join(told)
        yield f"{story.name}, {HALF_KNOWING}% right", _played(catalogue, Setup(story.pk), HALF_KNOWING)
        yield f"{story.name}, rank {TOP_RANK}", _played(catalogue, Setup(story.pk, TOP_RANK), KNOWING)


def _played(catalogue: Catalogue, setup: Setup, accuracy: int, samples: int = SAMPLES) -> str:
    by_role = [
        [play_one(catalogue, role, "careful", f"{role}/{n}", accuracy=accuracy, setup=setup) for n in range(samples)]
        for role in ROLES
    ]
    wins = [fmean(each.ending == "won" for each in runs) for runs in by_role]
    scores, asked = (
        [fmean(getattr(each, name) for each in runs) for runs in by_role] for name in ("score", "questions")
    )
    return (
        f"At {accuracy}%: wins {fmean(wins):.0%} ({min(wins):.0%} to {max(wins):.0%}), score {fmean(scores):.0f}, "
        f"roles within {max(scores) / min(scores):.2f}, {min(asked):.1f} to {max(asked):.1f} questions"
    )
