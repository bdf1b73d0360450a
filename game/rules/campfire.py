"""A safe stop. The companion recovers there whatever the player chooses."""

from game.dice import Dice
from game.rules import levelling, perks
from game.rules.encounters import Place, register
from game.rules.options import Option
from game.rules.progress import Signpost
from game.rules.run import Run

TRAINING = {"strength": 1, "intellect": 1}
SCORE_A_CHAPTER = 4  # for a story


def arrive(run: Run, dice: Dice, signpost: Signpost) -> None:
    player = run.player
    run.visit("campfire")
    run.tell("made_camp")
    if player.companion_hp < run.world.companion_hp:
        player.companion_hp = run.world.companion_hp
        run.tell("companion_recovered")
    perks.trigger(run, "campfire")


def rest_heals(run: Run) -> int:
    most = run.attributes.health
    return min(perks.adjusted(run, "rest", most * run.world.campfire_percent // 100), most - run.player.health)


def story_score(run: Run) -> int:
    return SCORE_A_CHAPTER * run.chapter


def rest(run: Run, dice: Dice) -> None:
    run.heal(rest_heals(run))
    run.restore_mana(run.attributes.mana)
    run.move_on("rested")


def train(run: Run, dice: Dice) -> None:
    run.move_on("trained")
    levelling.boost(run, **TRAINING)


def tell_story(run: Run, dice: Dice) -> None:
    run.player.add_score(story_score(run))
    run.move_on("told_story")


@register
class Campfire(Place):
    name = "campfire"
    actions = {"rest": rest, "train": train, "story": tell_story}

    def options(self, run: Run) -> list[Option]:
        return [Option("rest", "r"), Option("train", "t"), Option("story", "y")]
