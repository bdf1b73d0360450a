"""Making an account: by the sign-up form, or by a teacher's invitation."""

import re

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from game.accounts import invitations, lockouts
from game.accounts.forms import SignUpForm
from game.accounts.strangers import admits_strangers
from game.models import Account
from game.models.account import NAME_TAKEN
from game.web import addresses, limits
from game.web.access import account_of
from game.web.redirects import on_this_site
from game.web.responses import posted
from game.web.teacher_access import owner_only

JOIN_LINK = re.compile(r"/join/[\w-]+/(\?key=\w+)?", re.ASCII)


def log_in(request: HttpRequest, account: Account) -> None:
    login(request, account, settings.AUTHENTICATION_BACKENDS[-1])


def new_account(request: HttpRequest, form: SignUpForm) -> Account | None:
    """Creates the form's account and logs it in. On failure, returns None and leaves the errors on the form."""
    if not form.is_valid():
        return _made_a_moment_ago(request) if form.has_error("username") else None
    limit = limits.sign_ups(request)
    if minutes := limit.minutes_to_wait():
        text = _("Too many accounts have been made from here. Try again in {minutes} min.")
        form.add_error(None, text.format(minutes=minutes))
        return None
    account = form.save(commit=False)  # hashing is slow, so it stays outside the transaction
    try:
        with transaction.atomic():
            account.save()
            limit.count_one()
            limits.signed_up_as(request, account.username).count_one()
    except IntegrityError:
        form.add_error("username", NAME_TAKEN)
        return _made_a_moment_ago(request)
    lockouts.lift([account.username])  # earlier failed logins under this name were not this account's
    log_in(request, account)
    return account


def _made_a_moment_ago(request: HttpRequest) -> Account | None:
    """Logs in to the account that this browser has just made. Without JavaScript, a double click posts twice."""
    account = Account.objects.named(request.POST.get("username", ""))
    is_repeat = account and limits.signed_up_as(request, account.username).minutes_to_wait()
    if not (account and is_repeat and account.check_password(request.POST.get("password1", ""))):
        return None
    log_in(request, account)
    return account


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    next_url = request.GET.get("next", "")
    if request.method != "POST" and JOIN_LINK.fullmatch(next_url):  # an account made there belongs to the class
        return redirect(next_url)
    if not admits_strangers(request):
        messages.info(request, _("To make an account here, you need your class’s code."))
        return redirect("join")
    form = SignUpForm(posted(request))
    if new_account(request, form):
        return redirect(on_this_site(next_url))
    return render(request, "accounts/signup.html", {"form": form, "next": next_url})


@sensitive_post_parameters()
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    found = invitations.find(token)
    promote_viewer = request.user.is_authenticated and "username" not in request.POST
    form = SignUpForm(None if promote_viewer else posted(request))
    if found and request.method == "POST" and (promote_viewer or form.is_valid()):
        account = account_of(request) if promote_viewer else form.save(commit=False)
        try:
            with transaction.atomic():
                if accepted := invitations.accept(found, account):
                    limits.signed_up_as(request, account.username).count_one()
        except IntegrityError:  # the rollback leaves the invitation unused
            form.add_error("username", NAME_TAKEN)
            return render(request, "accounts/invitation.html", {"form": form, "invitation": found})
        if accepted:
            log_in(request, account)
            return _welcome_teacher(request)
        found = None
    if request.method == "POST" and _accepted_a_moment_ago(request, promote_viewer):
        return _welcome_teacher(request)
    if found is None:
        text = _("It works only once, and it expires. Ask the site’s owner for a new one.")
        context = {"picture": "hourglass", "title": _("This link no longer works"), "text": text}
        return render(request, "web/message_page.html", context, status=404)
    return render(request, "accounts/invitation.html", {"form": form, "invitation": found})


def _accepted_a_moment_ago(request: HttpRequest, by_viewer: bool) -> bool:
    """Whether this is the second half of a double click, which finds the link spent."""
    account = account_of(request) if by_viewer else Account.objects.named(request.POST.get("username", ""))
    if not (account and account.is_staff):
        return False
    if by_viewer:
        return bool(limits.signed_up_as(request, account.username).minutes_to_wait())
    return bool(_made_a_moment_ago(request))


def _welcome_teacher(request: HttpRequest) -> HttpResponse:
    is_owner = account_of(request).is_superuser
    messages.success(request, _("You are the site’s owner.") if is_owner else _("You are a teacher."))
    return redirect("teach")


@owner_only
def invite_teacher(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    if "cancel" in request.POST:
        invitations.unused().delete()
        messages.success(request, _("The unused invitations no longer work."))
        return redirect("teach")
    link = addresses.for_staff(addresses.site_address(request), settings.REACH) + reverse(
        "invitation", args=[invitations.invite()]
    )
    return render(request, "accounts/invitation_link.html", {"link": link, "days": invitations.LIFETIME.days})
