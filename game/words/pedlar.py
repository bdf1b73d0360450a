from operator import sub

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.i18n.formats import number
from game.roles import Attributes
from game.rules import pedlar
from game.rules.options import Option
from game.rules.run import Run
from game.words.amounts import effects
from game.words.vocabulary import Card, Offer, Words, register


@register
class Pedlar(Words):
    menu = "pedlar"
    reasons = {"sold_out": gettext_noop("Sold")}
    sentences = {
        "met_pedlar": gettext_noop("A pedlar sets down a barrow. Gear that you buy goes on at once."),
        "left_pedlar": gettext_noop("“No refunds!” calls the pedlar, warmly."),
    }

    def label(self, run: Run, option: Option) -> str:
        if option.choice == "leave":
            return _("Move on")
        item = pedlar.wares(run)[option.choice]
        return _("{item}: {price} gold").format(item=item.shown_name, price=number(pedlar.price(run, item)))

    def hint(self, run: Run, option: Option) -> str:
        if option.choice == "leave":
            return ""
        item = pedlar.wares(run)[option.choice]
        worn = run.worn.get(item.kind)
        change = Attributes(*map(sub, item.effects, worn.effects)) if worn else item.effects
        told = ", ".join(text for text, _good in effects(change, item.is_gear))
        return told if item.is_gear else _("For your bag: {effects}").format(effects=told)

    def offer(self, run: Run, option: Option) -> Offer:
        item = pedlar.wares(run).get(option.choice)
        return Offer(item.shown_picture, line=item.shown_description) if item else Offer("emoji-hiking-boot")

    def card(self, run: Run) -> Card:
        line = _("“All of it fell off a cart. I was driving the cart.”")
        return Card("pedlar", _("For sale"), "place-pedlar", _("A Pedlar"), line)
