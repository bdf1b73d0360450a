from django.db import models
from django.db.models import IntegerField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.i18n.formats import number
from game.models.fields import MOST_GOLD, within

MOST_TURNS = 10_000
SEARCH_DIE = 10


class WorldNumbers(models.Model):
    """Every number that a teacher can change in a world."""

    step_limit = IntegerField(
        gettext_lazy("steps in a run"),
        null=True,
        blank=True,
        **within(
            1, MOST_TURNS, gettext_lazy("Moves, descents and searches. Blank is no limit. Runs under way keep theirs.")
        ),
    )
    start_health = IntegerField(gettext_lazy("starting Health"), default=10, **within(1, 1000))
    start_score = IntegerField(gettext_lazy("starting score"), default=0, **within(0, 10_000))
    start_experience = IntegerField(gettext_lazy("starting experience"), default=0, **within(0, 100_000))
    start_gold = IntegerField(gettext_lazy("starting gold"), default=10_000, **within(0, MOST_GOLD))

    question_every = IntegerField(
        gettext_lazy("actions from question to question"),
        default=3,
        **within(1, 100, gettext_lazy("An action is a step, or a round of an encounter.")),
    )
    question_score = IntegerField(gettext_lazy("score for a right answer"), default=2, **within(0, 1000))

    free_sparks = models.BooleanField(
        gettext_lazy("free sparks when no topic is on"),
        default=False,
        help_text=gettext_lazy("Every second question that would have been asked lights one."),
    )

    crossroads = models.BooleanField(
        gettext_lazy("crossroads"),
        default=False,
        help_text=gettext_lazy(
            "Each step is a choice of four signposts, in place of the main menu. A pedlar takes the shop’s place, "
            "and a fainted companion rests. Runs under way keep their menu."
        ),
    )
    campfire_percent = IntegerField(gettext_lazy("Health from resting at a campfire (%)"), default=40, **within(0, 100))
    chapters = IntegerField(
        gettext_lazy("bosses to beat"),
        null=True,
        blank=True,
        **within(1, 20, gettext_lazy("Beating the last one wins the run. Blank: it cannot be won.")),
    )
    win_score = IntegerField(gettext_lazy("score for winning"), default=50, **within(0, 10_000))
    offers_perks = models.BooleanField(gettext_lazy("each new level offers three perks"), default=False)
    get_up_before = IntegerField(
        gettext_lazy("get up again before question"),
        default=0,
        **within(0, 1000, gettext_lazy("Until then, a character who falls gets half their Health back. 0 is never.")),
    )

    ambush_chance = IntegerField(
        gettext_lazy("ambush chance (%)"), default=20, **within(0, 100, gettext_lazy("For each move."))
    )
    quiet_score = IntegerField(gettext_lazy("score for a quiet scene"), default=1, **within(0, 1000))
    run_chance = IntegerField(gettext_lazy("chance to run away (%)"), default=50, **within(0, 100))
    run_score = IntegerField(gettext_lazy("score for running away"), default=1, **within(0, 1000))
    battle_chance = IntegerField(gettext_lazy("chance to win a battle (%)"), default=60, **within(0, 100))
    battle_score = IntegerField(gettext_lazy("score for winning a battle"), default=2, **within(0, 1000))
    battle_damage = IntegerField(gettext_lazy("Health lost with a battle"), default=1, **within(0, 1000))

    sell_percent = IntegerField(
        gettext_lazy("selling pays (%)"), default=100, **within(0, 100, gettext_lazy("Of today’s price, rounded down."))
    )
    carry_limit = IntegerField(
        gettext_lazy("most of one item"), default=5, **within(1, 99, gettext_lazy("What a player can carry."))
    )

    boss_every = IntegerField(
        gettext_lazy("floors from boss to boss"),
        default=5,
        **within(2, 100, gettext_lazy("With crossroads, these are the steps in a chapter.")),
    )
    monster_percent = IntegerField(
        gettext_lazy("monster strength (%)"),
        default=100,
        **within(10, 500, gettext_lazy("Scales every monster’s HP and power. Try 80 for a gentler dungeon.")),
    )
    monster_extra_hp = IntegerField(
        gettext_lazy("extra HP for every monster"),
        default=0,
        **within(0, 1000, gettext_lazy("Added before strength is counted.")),
    )
    monster_extra_power = IntegerField(gettext_lazy("extra power for every monster"), default=0, **within(0, 100))
    monster_gold_percent = IntegerField(gettext_lazy("monsters’ gold (%)"), default=100, **within(0, 1000))
    unsparked_percent = IntegerField(gettext_lazy("damage to a boss with no spark (%)"), default=100, **within(10, 100))
    patience = IntegerField(
        gettext_lazy("a monster’s patience, in rounds"),
        null=True,
        blank=True,
        **within(
            1, 100, gettext_lazy("Then it hits harder each round. Bosses last three times as long. Blank is for ever.")
        ),
    )
    flee_chance = IntegerField(
        gettext_lazy("chance to flee (%)"),
        default=55,
        **within(0, 100, gettext_lazy("Before Dexterity and levels are counted.")),
    )
    steal_chance = IntegerField(
        gettext_lazy("chance to steal (%)"),
        default=30,
        **within(0, 100, gettext_lazy("Before Dexterity and levels are counted.")),
    )
    sneak_percent = IntegerField(gettext_lazy("reward for sneaking by (%)"), default=50, **within(0, 100))

    companion_hp = IntegerField(gettext_lazy("companion’s HP"), default=100, **within(1, 10_000))
    start_potions = IntegerField(gettext_lazy("companion’s potions"), default=10, **within(0, 1000))
    potion_heal = IntegerField(gettext_lazy("HP from a potion"), default=20, **within(1, 10_000))
    search_below = IntegerField(
        gettext_lazy("a search finds something below"),
        default=6,
        **within(2, 11, gettext_lazy("On a roll of 1 to 10. 6 is half the time; 11 is always.")),
    )
    wild_hp_min = IntegerField(gettext_lazy("wild creature’s least HP"), default=50, **within(1, 10_000))
    wild_hp_max = IntegerField(gettext_lazy("wild creature’s most HP"), default=100, **within(1, 10_000))
    companion_damage_min = IntegerField(gettext_lazy("companion’s least damage"), default=10, **within(1, 10_000))
    companion_damage_max = IntegerField(gettext_lazy("companion’s most damage"), default=22, **within(1, 10_000))
    wild_damage_min = IntegerField(gettext_lazy("wild creature’s least damage"), default=10, **within(0, 10_000))
    wild_damage_max = IntegerField(
        gettext_lazy("wild creature’s most damage"),
        default=20,
        **within(0, 10_000, gettext_lazy("At full HP. A creature hits more softly as it tires.")),
    )
    catch_die = IntegerField(
        gettext_lazy("sides on the catch die"),
        default=10,
        **within(2, 100, gettext_lazy("Fewer sides make catching easier.")),
    )
    knockout_score = IntegerField(gettext_lazy("score for a knock-out"), default=1, **within(0, 1000))
    catch_score = IntegerField(gettext_lazy("score for a catch"), default=10, **within(0, 1000))
    new_species_score = IntegerField(gettext_lazy("extra score for a new species"), default=8, **within(0, 1000))
    miss_penalty = IntegerField(
        gettext_lazy("score lost by each missed throw"),
        default=3,
        **within(0, 1000, gettext_lazy("Taken off that catch, down to a knock-out’s score.")),
    )
    wild_strikes_back = models.BooleanField(
        gettext_lazy("wild creatures strike after a missed throw or a potion"), default=False
    )
    companion_swaps = models.BooleanField(gettext_lazy("a caught creature can become the companion"), default=False)

    class Meta:
        abstract = True

    @property
    def search_odds(self) -> int:
        return 100 * (self.search_below - 1) // SEARCH_DIE

    @property
    def last_floor(self) -> int | None:
        return self.chapters and self.chapters * self.boss_every

    def range_errors(self) -> dict[str, str]:
        errors = {}
        for name in ("wild_hp", "companion_damage", "wild_damage"):
            least, most = getattr(self, f"{name}_min"), getattr(self, f"{name}_max")
            if least is not None and most is not None and least > most:
                cause = _("The least ({least}) cannot be above the most ({most}).")
                errors[f"{name}_min"] = cause.format(least=number(least), most=number(most))
        return errors
