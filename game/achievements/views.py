"""What a player has collected. Nobody else can see this page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.achievements import awarding, badges, collection
from game.achievements.career import Record
from game.achievements.forms import LooksForm
from game.achievements.remembering import all_progress
from game.models import Account, Player
from game.web.access import account_of
from game.web.responses import posted
from game.worlds import listing


@login_required
def me(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    career, stored = awarding.award(account.pk)
    progress = badges.progress(career, stored)
    form = LooksForm(posted(request), account, progress)
    if form.is_valid():
        Account.objects.filter(pk=account.pk).update(**form.cleaned_data)
        messages.success(
            request, _("Saved. Your title follows your character’s name, and your portrait replaces its role’s.")
        )
        return redirect("me")
    best: dict[int, Record] = {}
    for record in sorted(career.records, key=lambda each: -each.score):
        best.setdefault(record.world_id, record)
    worlds = [*listing.class_worlds(request), *listing.public_worlds(request)]
    context = {
        "form": form,
        "portrait": badges.portrait_of(account.portrait),
        "own_title": badges.title_of(account.title),
        "badge_count": len(progress),
        "earned": [each for each in progress if each.earned],
        "to_earn": sorted((each for each in progress if not each.earned), key=lambda e: -e.so_far / e.badge.target),
        "shelves": collection.shelves(career, stored.creatures, worlds),
        "best_runs": Player.objects.filter(pk__in=[each.id for each in best.values()])
        .select_related("world", "season")
        .order_by("-score"),
        "plans": all_progress(account),
    }
    return render(request, "achievements/me.html", context)
