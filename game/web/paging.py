from collections.abc import Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

T = TypeVar("T")

ENTRIES_A_PAGE = 200  # several times what a built-in world has, but a sheet can bring 5,000


def page_of(request: HttpRequest, entries: "Sequence[T] | QuerySet[Any, T]", size: int = ENTRIES_A_PAGE) -> "Page[T]":
    return Paginator(entries, size).get_page(request.GET.get("page"))
