from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.i18n.formats import percent
from game.models import Story
from game.rules import crossroads, story_rules
from game.rules.run import Run

RULES = {
    "stamps": gettext_noop("Each kind of signpost stamps your worksheet once. A stamp adds 10% to blows on the boss."),
    "tides": gettext_noop(
        "The tide is out for a round, and your blows are 60% weaker. Then it is in for two: 30% stronger."
    ),
    "momentum": gettext_noop(
        "Nothing slows down in space. Each round adds 20% to your blows, up to 80%, until you defend."
    ),
}


def rule_of(story: Story) -> str:
    return _(RULES[story.rule]) if story.rule else ""


def _change(figure: int) -> str:
    return ("−" if figure < 100 else "+") + percent(abs(figure - 100))


def _in_a_duel(run: Run) -> bool:
    return bool(run.foe and run.foe.style)


def stamp_boxes(run: Run) -> tuple[bool, ...]:
    """A box for each kind of signpost in the world, with the stamped ones first."""
    if run.story.rule != "stamps" or not run.journey:
        return ()
    kinds = run.world.has_dungeon + sum(way.area in ("", *run.world.areas) for way in crossroads.WAYS.values())
    return tuple(at < len(run.journey.stamps) for at in range(kinds))


def moods_of(run: Run) -> tuple[str, ...]:
    """How the rule shows on the stage: CSS classes in scene.css."""
    if run.story.rule == "tides" and _in_a_duel(run):
        tide, rounds = story_rules.tide_percent(run), run.facing.rounds
        has_turned = rounds and tide != story_rules.TIDES[(rounds - 1) % len(story_rules.TIDES)]
        return ("tide-in" if tide > 100 else "tide-out", *(["tide-turned"] if has_turned else []))
    if run.story.rule == "momentum" and _in_a_duel(run) and run.facing.momentum:
        return ("speeding", f"speed-{run.facing.momentum}")
    return ()


def state_of(run: Run) -> str:
    """How the story's rule stands at this moment, in a few words. Blank if it does not matter now."""
    if run.story.rule == "stamps" and run.journey:
        text = _("Stamps: {count}, so {change} on the boss")
        return text.format(count=len(run.journey.stamps), change=_change(story_rules.stamp_percent(run)))
    if run.story.rule == "tides" and _in_a_duel(run):
        tide = story_rules.tide_percent(run)
        return (_("Tide in: blows {change}") if tide > 100 else _("Tide out: blows {change}")).format(
            change=_change(tide)
        )
    if run.story.rule == "momentum" and _in_a_duel(run):
        return _("Momentum: blows {change}").format(change=_change(story_rules.momentum_percent(run)))
    return ""
