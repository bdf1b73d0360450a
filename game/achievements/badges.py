"""Badges, and the title or portrait that each unlocks. Accounts store their keys, so never drop one."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.achievements.career import Career

# Alternative text for the portraits.
PORTRAIT_NAMES = {
    "twigwit": gettext_noop("Barn owl"),
    "calm-capybara": gettext_noop("Capybara"),
    "toastail": gettext_noop("Fox"),
    "shushing-ghost": gettext_noop("Ghost"),
    "corridor-goose": gettext_noop("Goose"),
    "multiple-choice-hydra": gettext_noop("Hydra"),
    "clumsy-juggler": gettext_noop("Juggler"),
    "hall-minotaur": gettext_noop("Minotaur"),
    "lost-pirate": gettext_noop("Pirate captain"),
    "marking-machine": gettext_noop("Robot golem"),
    "geology-project": gettext_noop("Rock golem"),
    "scorchnewt": gettext_noop("Salamander"),
    "head-dragon": gettext_noop("Spiked dragon"),
    "berserker-helm": gettext_noop("Viking helmet"),
    "winged-plimsolls": gettext_noop("Winged foot"),
    "dinner-witch": gettext_noop("Witch"),
}


class Badge(NamedTuple):
    picture: str
    name: str
    how: str
    target: int
    tally: Callable[[Career], int | set[str]]  # a count, or a set of distinct things. Playing more never lowers it
    title: str = ""
    portrait: str = ""

    def portrait_name(self) -> str:
        return _(PORTRAIT_NAMES[self.portrait])


BADGES = {
    "out_the_door": Badge(
        "footprint",
        gettext_noop("Out of the Door"),
        gettext_noop("Take a step in any world."),
        1,
        lambda career: career.total("steps"),
        # Translators: like every title that begins with "the", it follows the name of a character of any gender.
        title=gettext_noop("the Keen"),
    ),
    "regular": Badge(
        "compass",
        gettext_noop("Back for More"),
        gettext_noop("Finish 5 runs, win or lose."),
        5,
        lambda career: len(career.finished),
        portrait="lost-pirate",
    ),
    "veteran": Badge(
        "hiking",
        gettext_noop("Old Hand"),
        gettext_noop("Finish 20 runs, win or lose."),
        20,
        lambda career: len(career.finished),
        title=gettext_noop("the Unstoppable"),
    ),
    "five_days": Badge(
        "alarm-clock",
        gettext_noop("Familiar Face"),
        gettext_noop("Play on 5 days. They need not be in a row."),
        5,
        lambda career: {each.day.isoformat() for each in career.records if each.steps},
        portrait="calm-capybara",
    ),
    "long_walk": Badge(
        "leather-boot",
        gettext_noop("Holes in the Socks"),
        gettext_noop("Take 500 steps."),
        500,
        lambda career: career.total("steps"),
        title=gettext_noop("the Well-Travelled"),
    ),
    "all_roles": Badge(
        "hood",
        gettext_noop("Dressing-Up Box"),
        gettext_noop("Finish a run with each role."),
        4,
        lambda career: {each.role for each in career.finished if each.role},
        portrait="clumsy-juggler",
    ),
    "personal_best": Badge(
        "stairs",
        gettext_noop("Personal Best"),
        gettext_noop("Beat your best score in a world."),
        1,
        lambda career: career.personal_bests(),
        title=gettext_noop("the Improved"),
    ),
    "five_bests": Badge(
        "ladder",
        gettext_noop("Onwards and Upwards"),
        gettext_noop("Beat your best score in a world 5 times."),
        5,
        lambda career: career.personal_bests(),
        portrait="winged-plimsolls",
    ),
    "have_a_go": Badge(
        "pencil",
        gettext_noop("Have a Go"),
        gettext_noop("Try 100 questions. Wrong answers count too."),
        100,
        lambda career: career.total("asked"),
        title=gettext_noop("the Brave"),
    ),
    "ten_right": Badge(
        "round-star",
        gettext_noop("Bright Spark"),
        gettext_noop("Answer 10 questions rightly."),
        10,
        lambda career: career.total("right"),
        portrait="toastail",
    ),
    "many_right": Badge(
        "light-bulb",
        gettext_noop("Walking Textbook"),
        gettext_noop("Answer 250 questions rightly."),
        250,
        lambda career: career.total("right"),
        portrait="twigwit",
    ),
    "sharper": Badge(
        "graduate-cap",
        gettext_noop("Sharper Every Time"),
        gettext_noop("Get a bigger share right than in your last run, with 10 questions or more in each."),
        1,
        lambda career: career.better_lessons(10),
        title=gettext_noop("the Sharp"),
    ),
    "got_there": Badge(
        "open-book",
        gettext_noop("Got There in the End"),
        gettext_noop("Put right 5 questions that you once missed."),
        5,
        lambda career: career.deeds("mastered"),
        title=gettext_noop("the Determined"),
    ),
    "sparkler": Badge(
        "flame",
        gettext_noop("Sparkler"),
        gettext_noop("Spend 50 sparks."),
        50,
        lambda career: career.deeds("spark"),
        portrait="scorchnewt",
    ),
    "first_monster": Badge(
        "rat",
        gettext_noop("Pest Control"),
        gettext_noop("Beat a monster."),
        1,
        lambda career: career.deeds("won"),
        portrait="berserker-helm",
    ),
    "many_monsters": Badge(
        "battle-axe",
        gettext_noop("Detention Duty"),
        gettext_noop("Beat 100 monsters."),
        100,
        lambda career: career.deeds("won"),
        portrait="hall-minotaur",
    ),
    "first_boss": Badge(
        "crowned-skull",
        gettext_noop("See Me After Class"),
        gettext_noop("Beat a boss."),
        1,
        lambda career: career.deeds("boss"),
        title=gettext_noop("the Bold"),
    ),
    "blocker": Badge(
        "shield",
        gettext_noop("Saw It Coming"),
        gettext_noop("Defend against 25 heavy blows."),
        25,
        lambda career: career.deeds("blocked_heavy"),
        portrait="marking-machine",
    ),
    "light_fingers": Badge(
        "two-coins",
        gettext_noop("Finders Keepers"),
        gettext_noop("Steal from 10 monsters."),
        10,
        lambda career: career.deeds("stole"),
        title=gettext_noop("the Light-Fingered"),
    ),
    "first_catch": Badge(
        "glass-ball",
        gettext_noop("Can We Keep It?"),
        gettext_noop("Catch a creature."),
        1,
        lambda career: career.different("caught"),
        portrait="corridor-goose",
    ),
    "ten_species": Badge(
        "paw-print",
        gettext_noop("Small Zoo"),
        gettext_noop("Catch 10 species."),
        10,
        lambda career: career.different("caught"),
        title=gettext_noop("the Beast-Friend"),
    ),
    "gambler": Badge(
        "dice-six-faces-five",
        gettext_noop("Worth a Try"),
        gettext_noop("Take 10 gambles in quests. Lost ones count too."),
        10,
        lambda career: career.deeds("gambled"),
        title=gettext_noop("the Hopeful"),
    ),
    "tinkerer": Badge(
        "magnet",
        gettext_noop("One of Everything"),
        gettext_noop("Try 15 different perks."),
        15,
        lambda career: career.different("perks"),
        portrait="dinner-witch",
    ),
    "winner": Badge(
        "trophy-cup",
        gettext_noop("Home Time"),
        gettext_noop("Win a quest."),
        1,
        lambda career: len(career.wins),
        title=gettext_noop("the Victorious"),
    ),
    "comeback": Badge(
        "campfire",
        gettext_noop("If at First…"),
        gettext_noop("Win a quest that has beaten you before."),
        1,
        lambda career: career.comebacks(),
        portrait="shushing-ghost",
    ),
    "four_wins": Badge(
        "crown",
        gettext_noop("Full Marks"),
        gettext_noop("Win a quest with each role."),
        4,
        lambda career: {each.role for each in career.wins},
        portrait="head-dragon",
    ),
    "raider": Badge(
        "crossed-swords",
        gettext_noop("All Together Now"),
        gettext_noop("Answer a question in a raid. A wrong answer counts too."),
        1,
        lambda career: len(career.raids),
        title=gettext_noop("the Team Player"),
    ),
    "raid_won": Badge(
        "stone-pile",
        gettext_noop("The Bigger They Are"),
        gettext_noop("Win a raid with your class."),
        1,
        lambda career: len(career.raids_won),
        portrait="geology-project",
    ),
    "five_raids": Badge(
        "ringing-bell",
        gettext_noop("Class Act"),
        gettext_noop("Win 5 raids with your class."),
        5,
        lambda career: len(career.raids_won),
        title=gettext_noop("the Giant-Toppler"),
    ),
    "raid_bosses": Badge(
        "double-dragon",
        gettext_noop("Rogues’ Gallery"),
        gettext_noop("Beat 6 different raid bosses with your class."),
        6,
        lambda career: {each.boss for each in career.raids_won},
        portrait="multiple-choice-hydra",
    ),
    "raid_helper": Badge(
        "bandage-roll",
        gettext_noop("After You"),
        gettext_noop("Help your class with 15 special moves in raids."),
        15,
        lambda career: career.total("aids"),
        title=gettext_noop("the Helpful"),
    ),
}


def title_of(key: str) -> str:
    return _(BADGES[key].title) if key in BADGES else ""


def portrait_of(key: str) -> str:
    return BADGES[key].portrait if key in BADGES else ""
