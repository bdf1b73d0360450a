from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.rules.run import Event
from game.words.vocabulary import Words, register


def _used(event: Event) -> str:
    if event["health"] and event["mana"]:
        return _("You use {item} and regain {health} Health and {mana} Mana.")
    if event["health"]:
        return _("You use {item} and regain {health} Health.")
    return _("You use {item} and regain {mana} Mana.")


def _bought(event: Event) -> str:
    if event["quantity"] == 1:
        return _("You buy {item} for {gold} gold.")
    return _("You buy {quantity} × {item} for {gold} gold.")


def _sold(event: Event) -> str:
    if event["quantity"] == 1:
        return _("You sell {item} for {gold} gold.")
    return _("You sell {quantity} × {item} for {gold} gold.")


@register
class Buy(Words):
    menu = "buy"
    labels = {"buy": gettext_noop("Buy")}
    reasons = {
        "no_shop": gettext_noop("This world has no shop"),
        "pedlars_only": gettext_noop("There is no shop out here. Look for a pedlar on the signposts"),
        "no_kit": gettext_noop("There is no kit to suggest now"),
        "in_encounter": gettext_noop("Not during an encounter"),
        "not_sold": gettext_noop("That is no longer sold"),
        "price_changed": gettext_noop("The price has just changed to {figure} gold, so no gold moved"),
        "shop_changed": gettext_noop("The shop has just changed, so no gold moved. Check the list and try again"),
        "carry_limit": gettext_noop("You can carry at most {figure}"),
        "gold_short": gettext_noop("{figure} gold short"),
        "bad_quantity": gettext_noop("The quantity must be a whole number, 1 or more"),
    }
    sentences = {
        "bought": _bought,
        "bought_kit": gettext_noop("You buy the kit for {gold} gold, and put it on."),
        "stowed": gettext_noop("It goes in your bag. You are still wearing {worn}."),
    }


@register
class Sell(Words):
    menu = "sell"
    labels = {"sell": gettext_noop("Sell")}
    reasons = {"too_few": gettext_noop("You have only {figure}")}
    sentences = {"sold": _sold}


@register
class Bag(Words):
    menu = "inventory"
    labels = {"wear": gettext_noop("Wear"), "remove": gettext_noop("Take off"), "use": gettext_noop("Use")}
    reasons = {"not_owned": gettext_noop("You do not have one"), "no_effect": gettext_noop("It would do nothing now")}
    sentences = {
        "wore": gettext_noop("You put on {item}."),
        "removed": gettext_noop("You take off {item}."),
        "used": _used,
    }
