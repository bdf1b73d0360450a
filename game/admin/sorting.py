"""Sorts a list by the words that it shows, rather than by the English or the keys that are stored."""

from typing import Any

from django.contrib.admin.utils import get_fields_from_path
from django.contrib.admin.views.main import ORDER_VAR, ChangeList
from django.core.exceptions import FieldDoesNotExist
from django.db.models import Case, CharField, Value, When
from django.db.models.functions import Lower

from game.models import Entry, World
from game.models.summaries import shown_name
from game.text import loose

MOST_SORT_KEYS = 2000  # in one query. Any other texts are sorted as the database sees fit


class SortedAsShown(ChangeList):
    def get_ordering_field(self, field_name: Any) -> Any:
        path = super().get_ordering_field(field_name)
        if ORDER_VAR not in self.params or not isinstance(path, str) or not (shown := self._shown_for(path)):
            return path
        keys = [(stored, loose(text)) for stored, text in shown.items() if loose(text) != stored.lower()]
        keys.sort(key=lambda each: shown[each[0]] == each[0])  # translations matter more than accents
        cases = (When(**{path: stored}, then=Value(key)) for stored, key in keys[:MOST_SORT_KEYS])
        return Case(*cases, default=Lower(path), output_field=CharField())

    def _shown_for(self, path: str) -> dict[str, str]:
        """What is shown for each stored value. Empty for a column that is never translated."""
        try:
            field: Any = get_fields_from_path(self.model, path)[-1]
        except FieldDoesNotExist:  # an annotation
            return {}
        if not isinstance(field, CharField):
            return {}
        if field.choices:
            return {stored: str(label) for stored, label in field.flatchoices}
        if not issubclass(field.model, Entry | World):
            return {}
        texts = self.root_queryset.order_by().values_list(path, flat=True).distinct()
        return {text: shown_name(field.model.__name__.lower(), text) for text in texts if text}
