"""Finds built-in text by the words that a list shows for it, as well as by the English that is stored."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from game import languages
from game.models.summaries import shown_name
from game.text import loose


class TranslatedSearch(admin.ModelAdmin):
    translated_fields: tuple[str, ...] = ()

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> Any:
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        words = loose(search_term).replace('"', " ").split()
        if not words or languages.current() == languages.ENGLISH:
            return found, may_repeat
        wanted = Q(pk__in=found.values("pk"))
        for field, kind, texts in self.stored_texts(queryset.order_by()):
            wanted |= Q(**{f"{field}__in": [text for text in texts if _translation_has(words, kind, text)]})
        return queryset.filter(wanted), may_repeat

    def stored_texts(self, queryset: QuerySet[Any]) -> Iterator[tuple[str, str, Iterable[str]]]:
        """Each field that may hold built-in text, with the kind of row that it describes and its values."""
        for field in self.translated_fields:
            yield field, self.model.__name__.lower(), queryset.values_list(field, flat=True).distinct()


def _translation_has(words: list[str], kind: str, text: str) -> bool:
    shown = shown_name(kind, text)
    return shown != text and all(word in loose(shown) for word in words)
