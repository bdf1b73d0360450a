"""The pupil's switch for sound effects, and what a turn's reply tells `sounds.js`."""

from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from game.models import Account, Classroom
from game.web.access import Request, account_of


class SoundSwitch(NamedTuple):
    is_on: bool
    is_silenced: bool
    is_public: bool


def switch_in_class(account: Account, is_silenced: bool) -> SoundSwitch:
    return SoundSwitch(account.sounds, is_silenced, is_public=False)


def switch_in_public(account: Account) -> SoundSwitch:
    """Any of the pupil's classes can silence a public world. Only those who want sounds pay for the query."""
    is_silenced = account.sounds and Classroom.objects.governing(account).filter(silent=True).exists()
    return SoundSwitch(account.sounds, is_silenced, is_public=True)


def cue(request: Request, is_silenced: bool, sounds: list[str]) -> str:
    """It ends an in-page reply. Only a turn that has just been played makes a sound."""
    if is_silenced:
        return "<i data-silenced hidden></i>"
    if sounds and request.method == "POST" and account_of(request).sounds:
        return format_html('<i data-sounds="{}" hidden></i>', " ".join(sounds))
    return ""


@login_required
@require_POST
def set_sounds(request: Request) -> HttpResponse:
    account = account_of(request)
    account.sounds = request.POST.get("sounds") == "on"
    Account.objects.filter(pk=account.pk).update(sounds=account.sounds)
    if not request.htmx:
        return redirect("home")
    switch = switch_in_public(account) if request.POST.get("public") else switch_in_class(account, is_silenced=False)
    return render(request, "play/parts/sound_switch.html", {"sound": switch})
