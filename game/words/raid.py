"""A raid's text: the coming blow, the buttons and the report of each move."""

from typing import NamedTuple

from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from game.art import heroes
from game.models import Raid, Raider
from game.roles import ROLES, Role
from game.rules.options import Option, Reason
from game.rules.raid import raider_turn
from game.rules.raid.aids import AIDS
from game.rules.raid.battle import MOST_TRIES, Battle
from game.rules.run import Event
from game.words.choices import Button, reason_text, with_figure
from game.words.names import naming
from game.words.vocabulary import Offer

THREATS = {
    "swipe": ("crossed-swords", gettext_noop("A swipe"), gettext_noop("Nothing fancy.")),
    "crush": ("warhammer", gettext_noop("A crushing blow"), gettext_noop("Guards can halve it.")),
    "sting": ("beehive", gettext_noop("A sting"), gettext_noop("All of it can be mended.")),
    "shell": ("spiked-shield", gettext_noop("A jab from behind armour"), gettext_noop("Strikes barely get through.")),
    "stumble": ("knocked-out-stars", gettext_noop("A wild swing"), gettext_noop("It is wide open. Hit it now!")),
    "charge": ("charging-bull", gettext_noop("A headlong charge"), gettext_noop("Heavy, but it has no armour.")),
    "spines": ("porcupine", gettext_noop("A prickly jab"), gettext_noop("Open its armour, then mend.")),
}


class AidWords(NamedTuple):
    picture: str
    label: str
    pitch: str
    call: str  # on the projector
    need: str
    no_room: str


AID_WORDS = {
    "guard": AidWords(
        "shield",
        gettext_noop("Guard the class"),
        gettext_noop("Guards the class from heavy blows."),
        gettext_noop("Guard!"),
        gettext_noop("The class needs your guard."),
        gettext_noop("The guard is full"),
    ),
    "mend": AidWords(
        "bandage-roll",
        gettext_noop("Mend the class"),
        gettext_noop("Mends the class’s bruises."),
        gettext_noop("Mend!"),
        gettext_noop("The class needs mending."),
        gettext_noop("No bruises to mend"),
    ),
    "spell": AidWords(
        "fairy-wand",
        gettext_noop("Cast a spell"),
        gettext_noop("Doubles classmates’ strikes."),
        gettext_noop("Cast!"),
        gettext_noop("The class needs your spell."),
        gettext_noop("Enough spells are waiting"),
    ),
    "open": AidWords(
        "cracked-shield",
        gettext_noop("Open its armour"),
        gettext_noop("Opens the boss’s armour for everyone."),
        gettext_noop("Open it!"),
        gettext_noop("The class needs its armour opened."),
        gettext_noop("Its armour is wide open"),
    ),
}
LABELS = {"strike": gettext_noop("Strike"), "continue": gettext_noop("Continue"), "pass": gettext_noop("I don’t know")}
ENDINGS = {
    "won": gettext_noop("Victory!"),
    "lost": gettext_noop("The boss wins this time"),
    "closed": gettext_noop("The raid is over"),
}
SENTENCES = {
    "earned": gettext_noop("Right! You have earned a move."),
    "practised": gettext_noop("Right! That was practice, so it earns no move."),
    "wrong": gettext_noop("Not this time. Nobody else is told."),
    "passed": gettext_noop("Saying so is a good start. Nobody else is told."),
    "reviewed": gettext_noop("You tuck the answer away for later."),
    "joined": gettext_noop("You are in. Each right answer earns a move."),
}
VERDICTS = {"earned": "right", "practised": "right", "wrong": "wrong", "passed": "wrong"}
LAST_ANSWERS = {
    "right": gettext_noop("Your last answer was right. It came as the raid ended, and is kept."),
    "wrong": gettext_noop("Your last answer came as the raid ended. That question will come back another time."),
}
REASONS = {
    "raid_paused": gettext_noop("The raid is paused, so that was not played."),
    "raid_over": gettext_noop("The raid was over before that was played."),
    "raid_turns": gettext_noop("A raider has {figure} turns at most."),
    "no_questions": gettext_noop("There is no question yet. Try again in a moment."),
}


def refusal(reason: Reason) -> str:
    return with_figure(REASONS[reason.key], reason) if reason.key in REASONS else f"{reason_text(reason)}."


class Coming(NamedTuple):
    picture: str
    name: str
    tip: str
    harm: str
    nearness: str


def coming(battle: Battle) -> Coming:
    picture, name, tip = THREATS[battle.raid.threat]
    if not battle.present:  # the blow has no size yet
        return Coming(picture, _(name), _(tip), _("It grows with each raider"), _("Waiting for raiders"))
    harm = _("−{harm} Health, {guarded} guarded") if battle.guarded else _("−{harm} Health")
    near = ngettext("Lands in {count} answer", "Lands in {count} answers", battle.answers_to_go)
    figures = {"harm": battle.blow, "guarded": battle.guarded, "count": battle.answers_to_go}
    return Coming(picture, _(name), _(tip), harm.format_map(figures), near.format_map(figures))


def last_blow(raid: Raid) -> str:
    if not raid.last_blow:
        return ""
    if raid.last_blow["guarded"]:
        return _("The last blow took {harm}. Guards stopped {guarded}.").format_map(raid.last_blow)
    return _("The last blow took {harm}.").format_map(raid.last_blow)


class Order(NamedTuple):
    picture: str
    role: str
    call: str
    is_special: bool


def orders(battle: Battle) -> tuple[Order, ...]:
    """What the class needs of each role."""
    needed = {key: aid.is_needed(battle) for key, aid in AIDS.items()}
    return tuple(
        Order(
            heroes.picture_of({}, role.name),
            _(role.title),
            _(AID_WORDS[role.aid].call if needed[role.aid] else LABELS["strike"]),
            needed[role.aid],
        )
        for role in ROLES.values()
    )


def is_special_needed(battle: Battle, raider: Raider) -> bool:
    return AIDS[raider.strategy.aid].is_needed(battle)


def advice(battle: Battle, raider: Raider) -> str:
    """What the class needs of this raider, unless something holds them back."""
    if raider.menu != "raid" and battle.is_practising(raider):
        return _("You have had your {most} tries. Until the blow lands, answers are practice.").format(most=MOST_TRIES)
    if battle.is_halved(raider):
        return _("The boss has its eye on you, so your moves count half. It takes a class to beat it!")
    if is_special_needed(battle, raider):
        return _(AID_WORDS[raider.strategy.aid].need)
    return _("The class needs your strikes.")


def told(event: Event) -> str:
    """Describes the raider's own last turn."""
    if event["type"] in SENTENCES:
        return _(SENTENCES[event["type"]])
    if aid := event.get("instead_of"):
        return format_html("{}. {}", _(AID_WORDS[aid].no_room), news(event))
    return news(event)


def news(move: Event) -> str:
    """Describes any raider's move."""
    is_let_in = move.get("opened_by") not in ("", move["who"])
    if move["type"] == "guard":
        text = _("{who} guards the class, and blocks {amount}.")
    elif move["type"] == "mend":
        text = _("{who} mends the class by {amount}.")
    elif move["type"] == "spell":
        text = _("{who} casts a spell for the next to strike.")
    elif move["type"] == "open":
        text = _("{who} opens the boss’s armour.")
    elif move["spell_by"] and is_let_in:
        text = _("{spell_by} and {opened_by} help {who} hit for {damage}!")
    elif move["spell_by"]:
        text = _("{spell_by}’s spell lets {who} hit for {damage}!")
    elif is_let_in:
        text = _("{opened_by} opens the way, and {who} hits for {damage}.")
    else:
        text = _("{who} hits for {damage}.")
    return naming(text, **move)


def feed(raid: Raid) -> list[tuple[str, str]]:
    return [
        ("broadsword" if move["type"] == "strike" else AID_WORDS[move["type"]].picture, news(move))
        for move in raid.feed
    ]


def label(raider: Raider, option: Option) -> str:
    if raider.menu == "role":
        return _(raider_turn.role_with(option.key).title)
    return _(
        AID_WORDS[raider.strategy.aid].label
        if option == raider_turn.SPECIAL
        else LABELS.get(option.choice, option.choice)
    )


def buttons(battle: Battle, raider: Raider, picked: dict[str, int], look: dict[str, str]) -> tuple[Button, ...]:
    """For a pupil who is choosing a role, `picked` counts the raiders in each, and `look` is their hero's."""
    found = []
    for number, option in enumerate(raider_turn.options(raider), 1):
        if raider.menu == "role":
            role = raider_turn.role_with(option.key)
            offer, hint, stands_out = _role(role, picked, look)
        elif raider.menu == "raid":
            offer, hint, stands_out = _move(battle, raider, option)
        else:
            offer, hint, stands_out = None, "", False
        found.append(
            Button(option.choice, option.key, number, number, label(raider, option), hint, False, stands_out, offer)
        )
    return tuple(found)


def _role(role: Role, picked: dict[str, int], look: dict[str, str]) -> tuple[Offer | None, str, bool]:
    counts = [picked.get(name, 0) for name in ROLES]
    is_short = picked.get(role.name, 0) == min(counts) < max(counts)
    pitch = _(AID_WORDS[role.aid].pitch)
    return (
        Offer(heroes.picture_of(look, role.name)),
        _("{pitch} The class could use one.").format(pitch=pitch) if is_short else pitch,
        is_short,
    )


def _move(battle: Battle, raider: Raider, option: Option) -> tuple[Offer | None, str, bool]:
    key = raider.strategy.aid
    is_special = option == raider_turn.SPECIAL
    effect = _aid(key, AIDS[key].amount(battle, raider)) if is_special else _strike(battle, raider)
    is_needed = is_special == is_special_needed(battle, raider)
    hint = _("Needed now: {effect}").format(effect=effect) if is_needed else effect
    return Offer(AID_WORDS[key].picture if is_special else "broadsword"), hint, is_needed


def _strike(battle: Battle, raider: Raider) -> str:
    strike = battle.strike_by(raider)
    return (_("{damage} damage, with a spell") if strike.spell_by else _("{damage} damage")).format(
        damage=strike.damage
    )


def _aid(key: str, amount: int) -> str:
    if not amount:
        return _("{reason}, so this strikes").format(reason=_(AID_WORDS[key].no_room))
    if key == "guard":
        text = _("{amount} less from the coming blow")
    elif key == "mend":
        text = _("+{amount} Health")
    elif key == "spell":
        text = ngettext("{amount} classmate’s strike is doubled", "{amount} classmates’ strikes are doubled", amount)
    else:
        text = ngettext("{amount} strike ignores armour", "{amount} strikes ignore armour", amount)
    return text.format(amount=amount)
