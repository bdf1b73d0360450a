"""What a player has collected. Nobody else can see this page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.forms.looks import LooksForm
from game.models import Account, Player
from game.reports import badges, collection
from game.reports.career import Career, Record
from game.reports.mastery import topics_of
from game.views import listing
from game.views.access import account_of
from game.views.accounts import posted


@login_required
def me(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    career = Career.of(account.pk)
    progress = badges.progress(career)
    form = LooksForm(posted(request), account, progress)
    if form.is_valid():
        Account.objects.filter(pk=account.pk).update(**form.cleaned_data)
        messages.success(request, _("Saved. Your characters wear it in play, and on leaderboards."))
        return redirect("me")
    best: dict[int, Record] = {}
    for record in sorted(career.records, key=lambda each: -each.score):
        best.setdefault(record.world_id, record)
    context = {
        "form": form,
        "portrait": badges.portrait_of(account.portrait),
        "own_title": badges.title_of(account.title),
        "badge_count": len(progress),
        "earned": [each for each in progress if each.earned],
        "to_earn": sorted((each for each in progress if not each.earned), key=lambda e: -e.so_far / e.badge.target),
        "shelves": collection.shelves(career, [*listing.class_worlds(request), *listing.public_worlds(request)]),
        "best_runs": Player.objects.filter(pk__in=[each.id for each in best.values()])
        .select_related("world", "season")
        .order_by("-score"),
        "topics": list(topics_of(account.pk)),
    }
    return render(request, "me/me.html", context)
