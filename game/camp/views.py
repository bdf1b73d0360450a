"""A pupil's camp. No address names an account, so nobody can see another's."""

from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.achievements import awarding, badge_progress, badges, collection
from game.achievements.career import Career, Record
from game.achievements.forms import LooksForm
from game.achievements.remembering import all_progress
from game.art import heroes
from game.camp import companions, ledger, shop
from game.camp.cards import cards_of
from game.camp.forms import CompanionForm, HeroForm
from game.camp.scene import scene_of
from game.goals.showing import goals_of
from game.i18n.formats import number
from game.models import Account, Player
from game.web.access import account_of
from game.web.redirects import on_this_site
from game.web.responses import posted
from game.worlds import listing


@login_required
def me(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    career, stored = awarding.award(account.pk)
    progress = badge_progress.progress(career, stored)
    form = LooksForm(posted(request), account, progress)
    if form.is_valid():
        Account.objects.filter(pk=account.pk).update(**form.cleaned_data)
        messages.success(
            request, _("Saved. Your title follows your character’s name. Your portrait is on leaderboards.")
        )
        return redirect("me")
    camp = companions.grown_camp(account.pk)
    grown = companions.announce_new_form(camp)
    earned = [each for each in progress if each.earned]
    worlds = [*listing.class_worlds(request), *listing.public_worlds(request)]
    context = {
        "form": form,
        "camp": camp,
        "scene": scene_of(camp, account.look, len(earned)),
        "card": cards_of(camp).get(camp.companion),
        "grown": grown and companions.name_of(grown),
        "goals": goals_of(account),
        "own_title": badges.title_of(account.title),
        "badge_count": len(progress),
        "earned": earned,
        "to_earn": sorted((each for each in progress if not each.earned), key=lambda e: -e.so_far / e.badge.target),
        "albums": collection.albums(career, stored.creatures, worlds, set(camp.met)),
        "best_runs": _best_runs(career),
        "plans": all_progress(account),
    }
    return render(request, "camp/me.html", context)


def _best_runs(career: Career) -> list[Player]:
    best: dict[int, Record] = {}
    for record in sorted(career.records, key=lambda each: -each.score):
        best.setdefault(record.world_id, record)
    runs = Player.objects.filter(pk__in=[each.id for each in best.values()])
    return list(runs.select_related("world", "season").order_by("-score"))


@login_required
def hero(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    camp = ledger.camp_of(account.pk)
    form = HeroForm(posted(request), account, camp)
    if form.is_valid():
        Account.objects.filter(pk=account.pk).update(look=form.look())
        messages.success(request, _("Saved. Looking good!"))
        return redirect(on_this_site(request.GET["next"]) if "next" in request.GET else "me")
    return render(request, "camp/hero.html", {"form": form, "camp": camp, "hero": heroes.picture_of(form.look(), "")})


@login_required
def companion_page(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    camp = companions.grown_camp(account.pk)
    cards = cards_of(camp)
    card = cards.get((posted(request) or request.GET).get("companion", "")) or next(iter(cards.values()), None)
    form = CompanionForm(posted(request), camp, card.pet.nickname if card else "")
    if card and form.is_valid():
        if "nickname" in form.data:
            companions.rename(account.pk, card.key, form.cleaned_data["nickname"])
            messages.success(request, _("Saved. It may even answer to it."))
        else:
            companions.choose(account.pk, card.key)
            messages.success(request, _("{name} is coming with you.").format(name=card.name))
        return redirect(f"{reverse('companions')}?{urlencode({'companion': card.key})}")
    context = {"form": form, "camp": camp, "card": card, "cards": list(cards.values())}
    return render(request, "camp/companions.html", context)


@login_required
def shop_page(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    if request.method == "POST":
        return _buy(request, account)
    camp = ledger.camp_of(account.pk)
    headings = {shop.THING: _("For the camp"), "hat": _("Hats"), "colour": _("Colours to wear")}
    stalls = [(kind, heading, shop.offers(camp, account, kind)) for kind, heading in headings.items()]
    return render(request, "camp/shop.html", {"camp": camp, "stalls": stalls})


def _buy(request: HttpRequest, account: Account) -> HttpResponse:
    if not (ware := shop.WARES.get(request.POST.get("buy", ""))):
        messages.error(request, _("The shop does not sell that."))
        return redirect("camp_shop")
    try:
        shop.buy(account, ware)
    except shop.TooDear as refusal:
        text = _("{name}: you are {gold} gold short. Nothing was spent.")
        messages.error(request, text.format(name=ware.name, gold=number(refusal.short)))
        return redirect("camp_shop")
    messages.success(request, _("It is yours: {name}.").format(name=ware.name))
    return redirect("me")
