"""The teacher's form that begins a starter, and a pupil's menus."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from game.models.practice import MOST_SIZE, USUAL_SIZE
from game.play.menu_forms import TurnForm, answer_in
from game.rules.asking import CONTINUE
from game.rules.options import Move
from game.web.fields import PageForm

NO_COUNT = format_lazy(gettext_lazy("Give a whole number from 1 to {most}."), most=MOST_SIZE)


class StarterForm(PageForm, forms.Form):
    count = forms.IntegerField(
        label=gettext_lazy("Questions"),
        initial=USUAL_SIZE,
        required=False,
        min_value=1,
        max_value=MOST_SIZE,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), NO_COUNT),
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data, auto_id="starter_%s")

    def clean_count(self) -> int:
        return self.cleaned_data["count"] or USUAL_SIZE


class PracticeForm(TurnForm):
    def __init__(self, data: Any, menu: str) -> None:
        super().__init__(data)
        self.menu = menu

    def read(self, typed: str) -> Move:
        """Any input continues from a review, even a blank one."""
        return answer_in(self.data, typed) if self.menu == "question" else Move(self.menu, CONTINUE.choice)
