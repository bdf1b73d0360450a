from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.content.sceneries import GAMBLES, Outcome
from game.i18n.formats import number
from game.rules import gambles
from game.rules.options import Option
from game.rules.run import Event, Run
from game.words.amounts import FIGURES, change, gains
from game.words.meeting import event_key, rarity_of
from game.words.vocabulary import Card, Offer, Words, register

PICTURES = {"gamble": "emoji-game-die", "long_shot": "emoji-four-leaf-clover", "safe": "emoji-hiking-boot"}


def event_card(key: str) -> Card:
    event = GAMBLES[key]
    return Card("road", _("Something odd"), event.picture, _(event.title), _(event.joke))


def _amounts(run: Run, outcome: Outcome) -> str:
    parts = [change(name, amount) for name, amount in gambles.scaled(run, outcome).items() if name in FIGURES]
    parts += filter(None, [gains(gambles.lasting(outcome))])
    return ", ".join(parts) or _("nothing")


def _gambled(event: Event) -> str:
    bet = GAMBLES[event["event"]].bets[event["bet"]]
    return _(bet.won if event["won"] else bet.lost)


@register
class AnEvent(Words):
    menu = "event"
    sentences = {"met_event": gettext_noop("You go and have a look."), "gambled": _gambled}
    chances = {"gamble": gettext_noop("Winning a gamble")}

    def label(self, run: Run, option: Option) -> str:
        return _(GAMBLES[run.travels.here["event"]].bets[option.choice].label)

    def hint(self, run: Run, option: Option) -> str:
        bet = gambles.current(run).bets[option.choice]
        if bet.odds == 100:
            return _("For certain: {win}").format(win=_amounts(run, bet.win))
        hint = _("{odds}%: {win}. Or else {lose}.")
        if bet.stake:
            hint = _("Costs {stake} gold. {odds}%: {win}. Or else {lose}.")
        win, lose = _amounts(run, bet.win), _amounts(run, bet.lose)
        return hint.format(stake=number(gambles.stake(run, bet)), odds=option.odds, win=win, lose=lose)

    def offer(self, run: Run, option: Option) -> Offer:
        return Offer(PICTURES[option.choice])

    def card(self, run: Run) -> Card:
        key = run.travels.here["event"]
        return event_card(key)._replace(meets=event_key(key), rarity=rarity_of(GAMBLES[key]))
