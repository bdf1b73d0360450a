"""Small steps that many views take: reading a post, paging, confirming and reporting success."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game.models import Classroom

T = TypeVar("T")
ENTRIES_A_PAGE = 200  # several times what a built-in world has, but a sheet can bring 5,000


def posted(request: HttpRequest) -> Any:
    """A form's data. Unlike `request.POST or None`, an empty post still gets its error messages."""
    return request.POST if request.method == "POST" else None


def done(request: HttpRequest, classroom: Classroom, message: str, way_back: str = "class") -> HttpResponse:
    messages.success(request, message)
    return redirect(way_back, classroom.pk)


def confirmation(
    request: HttpRequest, classroom: Classroom, title: str, button: str, *facts: str, way_back: str = "class"
) -> HttpResponse:
    context = {"classroom": classroom, "title": title, "button": button, "facts": facts, "way_back": way_back}
    return render(request, "web/confirm.html", context)


def link(address: str, label: str, after: str = "") -> SafeString:
    return render_to_string("web/link.html", {"address": address, "label": label, "text": after})


def render_part(template_name: str, context: dict[str, Any]) -> SafeString:
    """A part of a page, by Jinja or by Django, as the template's name says."""
    engine = "jinja2" if template_name.endswith(".jinja") else "django"
    return SafeString(render_to_string(template_name, context, using=engine))


def page_of(request: HttpRequest, entries: "Sequence[T] | QuerySet[Any, T]", size: int = ENTRIES_A_PAGE) -> "Page[T]":
    """Its `query` is for the links to other pages, which keep the rest of the address."""
    page = Paginator(entries, size).get_page(request.GET.get("page"))
    vars(page)["query"] = request.GET
    return page
