from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game import languages
from game.models import Classroom, World
from game.models.numbers import MOST_TURNS
from game.web.fields import ClassWorldField, NameField, PageForm, PublicNameField
from game.web.merging import MergingForm
from game.worlds.adding import public_worlds


class ClassNameForm(PageForm, forms.Form):
    name = NameField(
        label=gettext_lazy("Class name"),
        max_length=60,
        help_text=gettext_lazy("Pupils see this when they join."),
        error_messages={"required": gettext_lazy("Give the class a name.")},
    )


class CopyClassForm(ClassNameForm):
    archive = forms.BooleanField(label=gettext_lazy("Archive this year’s class too"), required=False)

    def __init__(self, data: Any, classroom: Classroom, can_archive: bool) -> None:
        super().__init__(data, initial={"name": classroom.name})
        self.fields["archive"].disabled = not can_archive


class NewClassForm(ClassNameForm):
    world = forms.ModelChoiceField(
        public_worlds(),
        label=gettext_lazy("World"),
        help_text=gettext_lazy("The Quest takes a quarter of an hour, and asks questions. You can add others later."),
        to_field_name="slug",
        empty_label=None,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), gettext_lazy("Choose one of the worlds in the list.")
        ),
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data, initial={"world": World.objects.filter(built_in="quest").first()})


def language_choices() -> list[tuple[str, str]]:
    return [("", _("As in each pupil’s browser")), *languages.choices()]


class ClassSettingsForm(PageForm, MergingForm):
    name = NameField(label=gettext_lazy("Class name"), max_length=60)
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        help_text=gettext_lazy("For pupils who have not chosen their own, and for the projector and slips."),
        choices=language_choices,
        required=False,
    )

    class Meta:
        model = Classroom
        fields = ["name", "language", "board", "generated_names"]
        help_texts = {"generated_names": gettext_lazy("For new runs. Rename a character from its pupil’s page.")}

    def __init__(self, data: Any, instance: Classroom) -> None:
        # A language that is no longer offered would fail validation, and stop the other settings from being saved.
        instance.language = languages.offered(instance.language)
        super().__init__(data, instance=instance)


class ColleagueForm(PageForm, forms.Form):
    colleague = NameField(
        label=gettext_lazy("Add a teacher"),
        max_length=40,
        help_text=gettext_lazy("Their account name on this site."),
        error_messages={"required": gettext_lazy("Type their account name.")},
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )


class CodeForm(PageForm, forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Class code"),
        max_length=40,
        help_text=gettext_lazy("Six letters and numbers, from your teacher."),
        error_messages={"required": gettext_lazy("Type the class code.")},
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "class": "code-box"}),
    )


class AddWorldForm(PageForm, forms.Form):
    source = forms.ModelChoiceField(
        World.objects.none(), label=gettext_lazy("World to copy"), to_field_name="slug", empty_label=None
    )

    def __init__(self, data: Any, worlds: QuerySet[World]) -> None:
        super().__init__(data)
        self.fields["source"].queryset = worlds  # type: ignore[attr-defined]


class TodayForm(PageForm, forms.Form):
    world = ClassWorldField(label=gettext_lazy("Today’s world"))

    def __init__(self, data: Any, classroom: Classroom) -> None:
        super().__init__(data, auto_id="today_%s", initial={"world": classroom.today and classroom.today.slug})
        self.fields["world"].queryset = classroom.worlds.filter(visible=True)  # type: ignore[attr-defined]


class ContestForm(PageForm, forms.Form):
    world = ClassWorldField()
    steps = forms.IntegerField(
        label=gettext_lazy("Steps"),
        min_value=1,
        max_value=MOST_TURNS,
        initial=30,
        help_text=gettext_lazy("30 take 5 to 10 minutes. In The Quest, 7 are a chapter, and 21 the whole story."),
    )
    attempts = forms.IntegerField(label=gettext_lazy("Attempts"), min_value=1, max_value=20, initial=1, required=False)

    def __init__(self, data: Any, classroom: Classroom, world: World | None = None) -> None:
        super().__init__(data, initial={"world": world and world.slug})
        self.fields["world"].queryset = classroom.worlds.all()  # type: ignore[attr-defined]

    def clean_attempts(self) -> int:
        return self.cleaned_data["attempts"] or 1


class RenameForm(PageForm, forms.Form):
    name = PublicNameField(label=gettext_lazy("Character name"), max_length=40)
