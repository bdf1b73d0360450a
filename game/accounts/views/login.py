import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, user_logged_in
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.debug import sensitive_post_parameters

from game import languages
from game.accounts import invitations, known_browsers, lockouts
from game.accounts.forms import LogInForm, NewPasswordForm, SignUpForm
from game.accounts.staff_https import EXPOSED, https_address, is_exposed
from game.models import Account, Classroom, World
from game.models.account import NAME_TAKEN
from game.web import limits
from game.web.access import account_of, admits_strangers
from game.web.language import carry_choice_in
from game.web.redirects import expect_arrival, on_this_site

JOIN_LINK = re.compile(r"/join/[\w-]+/(\?key=\w+)?", re.ASCII)


def posted(request: HttpRequest) -> Any:
    """A form's data. Unlike `request.POST or None`, an empty post still gets its error messages."""
    return request.POST if request.method == "POST" else None


def log_in(request: HttpRequest, account: Account) -> None:
    login(request, account, settings.AUTHENTICATION_BACKENDS[-1])


def new_account(request: HttpRequest, form: SignUpForm) -> Account | None:
    """Make the form's account and log it in, or leave on the form the reason why not."""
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
    lockouts.lift([account.username])  # whoever failed to log in under this name before, it was not them
    log_in(request, account)
    return account


def _made_a_moment_ago(request: HttpRequest) -> Account | None:
    """With no JavaScript, a double click sends the form twice, and the browser throws the first answer away."""
    account = Account.objects.named(request.POST.get("username", ""))
    is_repeat = account and limits.signed_up_as(request, account.username).minutes_to_wait()
    if not (account and is_repeat and account.check_password(request.POST.get("password1", ""))):
        return None
    log_in(request, account)
    return account


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    onward = request.GET.get("next", "")
    if request.method != "POST" and JOIN_LINK.fullmatch(onward):  # an account made there belongs to the class
        return redirect(onward)
    if not admits_strangers(request):
        messages.info(request, _("To make an account here, you need your class’s code."))
        return redirect("join")
    form = SignUpForm(posted(request))
    if new_account(request, form):
        return redirect(on_this_site(onward))
    return render(request, "accounts/signup.html", {"form": form, "next": onward})


class LogIn(auth_views.LoginView):
    form_class = LogInForm
    template_name = "accounts/login.html"

    def get_initial(self) -> dict[str, Any]:
        return {"username": self.request.GET.get("username", "")[: lockouts.LONGEST_TYPED]}  # from a slip's QR code

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        if is_exposed(self.request):
            context |= {"is_exposed": True, "for_staff": https_address(self.request, reverse("teach"))}
        return context


class LogOut(auth_views.LogoutView):
    http_method_names = ["get", "post", "options"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Where the button in an old tab leads."""
        return render(request, "accounts/logout.html") if request.user.is_authenticated else redirect("home")


@receiver(user_logged_in)
def note_login(request: HttpRequest, user: Account, **kwargs: Any) -> None:
    vars(request)["just_logged_in"] = user


def after_logging_in(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware, since there are five ways in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if account := vars(request).get("just_logged_in"):
            known_browsers.remember(request, response, account)
            carry_choice_in(request, response, account)
            if is_exposed(request):
                request.session[EXPOSED] = True
            if request.POST.get("next") or request.GET.get("next"):
                expect_arrival(request)
        return response

    return middleware


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):
    form_class = NewPasswordForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = gettext_lazy("Your password is changed.")


def locked_out(request: HttpRequest, response: Any = None, credentials: Any = None) -> HttpResponse:
    minutes = lockouts.minutes_to_wait(request)
    text = ngettext(
        "Wait {minutes} minute and try again, or ask your teacher to let you in. "
        "A browser that you have logged in on before still works.",
        "Wait {minutes} minutes and try again, or ask your teacher to let you in. "
        "A browser that you have logged in on before still works.",
        minutes,
    )
    context = {"picture": "hourglass", "title": _("Too many tries"), "text": text.format(minutes=minutes)}
    page = render(request, "message.html", context, status=429)
    page["Retry-After"] = str(60 * minutes)
    return page


@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    runs = account.players.filter(world__in=World.objects.open_to(account)).select_related("world", "season")
    context = {
        "page": Paginator(runs.order_by("-pk"), 50).get_page(request.GET.get("page")),
        "classes": Classroom.objects.attended_by(account),
        "language_name": dict(languages.choices())[languages.current()],
    }
    return render(request, "accounts/account.html", context)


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
        except IntegrityError:  # which leaves the link unused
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
        return render(request, "message.html", context, status=404)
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
