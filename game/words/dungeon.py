from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from game.dice import HIGHEST, LOWEST
from game.i18n.formats import percent
from game.roles import ROLES, Blow, Effect, Role
from game.rules import blows, dungeon, perks, threats
from game.rules.options import Option
from game.rules.run import Event, Run
from game.words.lair import BOSS_TRICKS
from game.words.vocabulary import Aftermath, Card, Words, damage, foe_card, register, span

INTENTS = {
    "strike": ("crossed-swords", gettext_noop("About to strike"), gettext_noop("{threat} damage.")),
    "heavy": ("warhammer", gettext_noop("Winding up a heavy blow"), gettext_noop("{threat} damage. Defend!")),
    "charge": ("warhammer", gettext_noop("About to charge"), gettext_noop("{threat} damage. Defend!")),
    "bite": (
        "hearts",
        gettext_noop("About to bite"),
        gettext_noop("{threat} damage, which heals it unless you defend."),
    ),
    "fade": ("ghost", gettext_noop("Fading away"), gettext_noop("{threat} damage, and no blow can touch it.")),
    "snuff": (
        "candle-light",
        gettext_noop("Sucking up light"),
        gettext_noop("{threat} damage, and all your sparks and Mana, unless you defend."),
    ),
    "bristle": ("spiked-shield", gettext_noop("Bristling"), gettext_noop("{threat} damage, but only if you hit it.")),
    "doze": ("sleepy", gettext_noop("Dozing"), gettext_noop("It will not attack.")),
    "grow": ("public-speaker", gettext_noop("Warming up"), gettext_noop("It will not attack, but gains 1 power.")),
    "guard": ("shield", gettext_noop("On guard"), gettext_noop("Armour {armour}, and it will not attack.")),
    "drain": ("magic-potion", gettext_noop("Reaching for your Mana"), gettext_noop("Defending stops it.")),
    "mend": ("hearts", gettext_noop("About to mend itself"), gettext_noop("It will not attack.")),
    "reel": ("knocked-out-stars", gettext_noop("Off balance"), gettext_noop("No armour, and it will not attack.")),
    "sleep": ("sleepy", gettext_noop("Fast asleep"), gettext_noop("Rounds left: {sleep}.")),
}


def _attacked(event: Event) -> str:
    return _("Critical hit! You hit for {damage}.") if Blow(*event["blow"]).times > 1 else _("You hit for {damage}.")


def _special_failed(event: Event) -> str:
    # Release 1.0 stored no role, and only its Thief could fail.
    return _(ROLES.get(event.get("role", "thief"), Role).special_failure)


def _put_to_sleep(event: Event) -> str:
    return ngettext("{move}! {foe} loses {rounds} round.", "{move}! {foe} loses {rounds} rounds.", event["rounds"])


def _monster_hit(event: Event) -> str:
    heavy = Blow(*event["blow"]).times > 1
    if event["share"] == 1:
        return _("{foe} lands a heavy blow for {damage}.") if heavy else _("{foe} hits you for {damage}.")
    return _("You block the heavy blow, and take {damage}.") if heavy else _("You block, and take {damage}.")


def _special_effects(run: Run) -> list[Effect]:
    """Tries the move with the lowest and the highest dice, so it suits any role."""
    return [run.role.use_special_move(run.attributes, dungeon.opponent(run), dice) for dice in (LOWEST, HIGHEST)]


def _attack_hint(run: Run) -> str:
    """A critical hit lies above the range, so its chance is given too."""
    usual, odds = damage(run, *dungeon.attack_range(run), blows.dealt), run.role.critical_odds(run.attributes)
    if not odds or blows.is_out_of_reach(run):
        return usual
    # Translators: as in "8–9 damage, 4% critical". It must fit a small button.
    return _("{damage}, {odds} critical").format(damage=usual, odds=percent(odds))


def _special_hint(run: Run, option: Option) -> str:
    effects, parts = _special_effects(run), []
    if option.odds is not None:
        parts.append(percent(option.odds))
    if any(effect.blow for effect in effects):
        harm = [effect.blow.damage if effect.blow else 0 for effect in effects if effect.blow or option.odds is None]
        parts.append(damage(run, min(harm), max(harm), blows.dealt))
    if any(effect.sleep for effect in effects):
        rounds = [effect.sleep for effect in effects if effect.sleep or option.odds is None]
        sleep = ngettext("it sleeps {rounds} round", "it sleeps {rounds} rounds", max(rounds))
        parts.append(sleep.format(rounds=span(min(rounds), max(rounds))))
    if option.odds is None and any(effect.slips_past for effect in effects):
        parts.append(_("slips past") if all(effect.slips_past for effect in effects) else _("may slip past"))
    return ", ".join([*parts, _("{cost} Mana").format(cost=dungeon.special_cost(run))])


def _caption(run: Run) -> str:
    foe = run.facing
    if not run.journey:
        return _("Floor {floor} · Level {level} boss") if foe.boss else _("Floor {floor} · Level {level} monster")
    if foe.boss:
        return _("Boss of chapter {chapter}")
    return _("Level {level} tough monster") if foe.elite else _("Level {level} monster")


@register
class Duel(Words):
    menu = "duel"
    labels = {
        "descend": gettext_noop("Descend"),
        "attack": gettext_noop("Attack"),
        "defend": gettext_noop("Defend"),
        "steal": gettext_noop("Steal"),
        "item": gettext_noop("Use an item"),
        "flee": gettext_noop("Flee"),
    }
    reasons = {
        "mana_short": gettext_noop("{figure} Mana short"),
        "already_robbed": gettext_noop("Already robbed"),
        "cornered": gettext_noop("The door is locked"),
        "nothing_to_use": gettext_noop("Nothing to use"),
    }
    sentences = {
        "descended": gettext_noop("You go down to floor {floor}. {foe} is waiting."),
        "returned": gettext_noop("You go back to floor {floor}. {foe} has healed, and remembers you."),
        "attacked": _attacked,
        "mended": gettext_noop("You mend {health} Health."),
        "special_hit": gettext_noop("{move}! You hit for {damage}."),
        "special_failed": _special_failed,
        "put_to_sleep": _put_to_sleep,
        "defended": lambda event: _("You defend, and regain {mana} Mana.") if event["mana"] else _("You defend."),
        "stole": gettext_noop("You steal {gold} gold, and it is still your go."),
        "steal_failed": gettext_noop("Your hand finds an empty pocket."),
        "fled": gettext_noop("You get away. {foe} will be waiting on floor {floor}."),
        "fled_onward": gettext_noop("You get away from {foe}, with nothing to show for it."),
        "passed_through": gettext_noop("Your blow goes straight through {foe}."),
        "flee_failed": gettext_noop("You run for the exit, but {foe} gets there first."),
        "monster_hit": _monster_hit,
        "monster_drained": lambda event: (
            _("{foe} drains {mana} Mana.") if event["mana"] else _("{foe} drains nothing.")
        ),
        "monster_mended": lambda event: _("{foe} mends {hp} HP.") if event["hp"] else _("{foe} has nothing to mend."),
        "monster_guard": gettext_noop("{foe} stays on guard."),
        "monster_reel": gettext_noop("{foe} gets its balance back."),
        "monster_doze": gettext_noop("{foe} dozes on."),
        "monster_bristle": gettext_noop("{foe} lowers its spikes, disappointed."),
        "monster_grow": gettext_noop("{foe} grows stronger."),
        "monster_snuffed": gettext_noop("Your sparks and Mana are gone."),
        "monster_raged": gettext_noop("{foe} flies into a rage!"),
        "monster_impatient": gettext_noop("It loses patience, and will hit harder every round."),
        "got_up": gettext_noop("You fall… and get up with {health} Health! That works until question {before}."),
        "monster_sleep": gettext_noop("{foe} snores."),
        "won": gettext_noop("You beat {foe}!"),
        "sneaked": gettext_noop("You tiptoe past {foe}."),
        "levelled": gettext_noop("You reach level {level}!"),
        "dropped": gettext_noop("It drops {item}, which goes in your bag."),
        "drop_worn": gettext_noop("It drops {item}, and you put it on."),
        "drop_left": gettext_noop("It drops {item}, but you cannot carry another."),
    }
    aftermaths = {
        "won": Aftermath(
            "dungeon",
            "",
            gettext_noop("Floor cleared!"),
            gettext_noop("The stairs go further down. They usually do."),
            "beaten",
        ),
        "sneaked": Aftermath(
            "dungeon",
            "place-stairs",
            gettext_noop("Nobody saw a thing"),
            gettext_noop("The stairs go further down. Mind the creaky one."),
        ),
        "fled": Aftermath(
            "dungeon",
            "moment-fled",
            gettext_noop("Back upstairs"),
            gettext_noop("A good moment to heal, or to rethink your outfit."),
            "thought",
        ),
    }
    chances = {
        "steal": gettext_noop("Stealing"),
        "drop": gettext_noop("Getting a drop"),
        "critical": gettext_noop("Critical hits"),
        "flee": gettext_noop("Fleeing a monster"),
    }

    def label(self, run: Run, option: Option) -> str:
        return _(run.role.special_move) if option.choice == "special" else super().label(run, option)

    def hint(self, run: Run, option: Option) -> str:
        match option.choice:
            case "descend":
                floor = _("floor {floor}: boss") if dungeon.boss_is_next(run) else _("floor {floor}")
                return floor.format(floor=run.player.floor)
            case "attack":
                return _attack_hint(run)
            case "special":
                return _special_hint(run, option)
            case "defend":
                taken, mana = span(*threats.defended(run)), dungeon.mana_from_defending(run)
                return (_("take {taken}, +{mana} Mana") if mana else _("take {taken}")).format(taken=taken, mana=mana)
            case "item":
                return _("costs the round") if perks.adjusted(run, "rounds_for_an_item", 1) else _("costs no round")
        return super().hint(run, option)

    def spends_spark(self, run: Run, option: Option) -> bool:
        if option.choice == "descend" or blows.is_out_of_reach(run):
            return False
        if option.choice == "special":
            return any(effect.blow for effect in _special_effects(run))
        return option.choice == "attack"

    def card(self, run: Run) -> Card:
        foe = run.facing
        picture, heading, detail = INTENTS[foe.intent]
        threat = span(*threats.undefended(run))
        detail = _(detail).format(threat=threat, armour=dungeon.armour_now(foe), sleep=foe.sleep)
        caption = _caption(run).format(floor=run.player.floor, level=foe.level, chapter=run.chapter)
        card = foe_card(run, "dungeon", caption, (picture, _(heading), detail))
        return card._replace(trick=_(BOSS_TRICKS[foe.style])) if foe.boss else card
