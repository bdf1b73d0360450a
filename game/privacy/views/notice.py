"""The page that tells a child what the site keeps, and the owner's form for its contact."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from game.models import SiteOptions
from game.web.fields import NameField, PageForm
from game.web.responses import posted
from game.web.teacher_access import owner_only


class ContactForm(PageForm, forms.Form):
    contact = NameField(
        label=gettext_lazy("Who to ask about data"),
        help_text=gettext_lazy("A name or a role, and how to reach them. Anyone who can reach the site can read it."),
        max_length=SiteOptions.LONGEST_CONTACT,
        required=False,
    )


@require_safe
def privacy_page(request: HttpRequest) -> HttpResponse:
    context = {"options": SiteOptions.current(), "has_school_sign_in": bool(settings.OIDC.issuer)}
    return render(request, "privacy/notice.html", context)


@owner_only
def set_contact(request: HttpRequest) -> HttpResponse:
    form = ContactForm(posted(request), initial={"contact": SiteOptions.current().contact})
    if form.is_valid():
        SiteOptions.choose(**form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("privacy")
    return render(request, "privacy/contact.html", {"form": form})
