from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from game.achievements.badge_progress import Progress
from game.achievements.badges import Badge
from game.models import Account
from game.web.fields import PageForm

NOT_UNLOCKED = {"invalid_choice": gettext_lazy("That one is not unlocked yet.")}


class LooksForm(PageForm, forms.Form):
    title = forms.ChoiceField(label=gettext_lazy("Title"), required=False, error_messages=NOT_UNLOCKED)
    portrait = forms.ChoiceField(label=gettext_lazy("Portrait"), required=False, error_messages=NOT_UNLOCKED)

    def __init__(self, data: Any, account: Account, badges: list[Progress]) -> None:
        super().__init__(data, initial={"title": account.title, "portrait": account.portrait})
        earned = {each.key: each.badge for each in badges if each.earned}
        self.on_offer: dict[str, dict[str, Badge]] = {}  # by field, and then by key
        for name, field in self.fields.items():
            self.on_offer[name] = {key: badge for key, badge in earned.items() if getattr(badge, name)}
            field.choices = [(key, key) for key in self.on_offer[name]]  # type: ignore[attr-defined]
