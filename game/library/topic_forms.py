"""The forms that name a topic, share it, and add topics to classes."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.library.destination import usual_spelling
from game.library.listing import in_natural_order
from game.library.planning import ARRIVALS
from game.models import Account, Classroom, Topic
from game.models.plan import NOW
from game.models.topic import LONGEST_NAME, SETTINGS
from game.questions import spoken
from game.text import fold
from game.web.fields import ColleagueField, NameField, PageForm
from game.web.merging import MergingForm
from game.worlds.changes import Edit, edit_of, values_of

SITE = "site"  # in an address or a form, in place of a class's id


def folder_field() -> NameField:
    return NameField(
        label=gettext_lazy("Folder"),
        help_text=gettext_lazy("One of your folders, a new one, or none."),
        max_length=LONGEST_NAME,
        required=False,
        widget=forms.TextInput({"list": "folders"}),
    )


class NewTopicForm(PageForm, MergingForm):
    name = NameField(
        label=gettext_lazy("Name"),
        max_length=LONGEST_NAME,
        error_messages={"required": gettext_lazy("Give the topic a name.")},
        widget=forms.TextInput({"autofocus": True}),
    )
    folder = folder_field()

    class Meta:
        model = Topic
        fields = ["name", "folder"]

    def clean(self) -> dict[str, Any]:
        values, topic = super().clean(), self.instance
        if not self.errors:
            values["folder"] = usual_spelling(values["folder"], topic.owner_id, but_for=[topic])
            namesakes = Topic.objects.filter(owner=topic.owner_id, folder=values["folder"], key=fold(values["name"]))
            if namesakes.exclude(pk=topic.pk).exists():
                self.add_error("name", _("There is a topic of that name in that folder already."))
        return values


class TopicForm(NewTopicForm):
    class Meta:
        model = Topic
        fields = ["name", "folder", *SETTINGS]
        labels = {
            "exact_accents": gettext_lazy("Accents count in typed answers"),
            "exact_capitals": gettext_lazy("Capitals count in typed answers"),
            "is_heard": gettext_lazy("Pupils hear each question instead of seeing it"),
        }
        help_texts = {
            "question_language": gettext_lazy("Reading aloud uses the device’s own voice for this language."),
            "is_heard": gettext_lazy(
                "Its sound is played, or else a voice says it. A pupil who cannot hear it can show the words."
            ),
        }

    def __init__(self, data: Any, instance: Topic) -> None:
        super().__init__(data, instance=instance)
        self.before = values_of(instance)
        del self.fields["name"].widget.attrs["autofocus"]
        for name in ("question_language", "answer_language"):
            self.fields[name].choices = [("", _("The page’s own")), *spoken.choices()]  # type: ignore[attr-defined]

    def edit(self) -> Edit:
        return edit_of(self.instance, self.before)


class EditorForm(PageForm, forms.Form):
    colleague = ColleagueField(label=gettext_lazy("Let a colleague edit it"))


class PlansField(forms.MultipleChoiceField):
    """Ticked classes. It cleans to a list in which None stands for the site's plan."""

    widget = forms.CheckboxSelectMultiple

    def offer(self, teacher: Account, named: Sequence[Classroom | None] = ()) -> None:
        """The teacher's own classes, and any that the page's address names."""
        own = sorted(Classroom.objects.live().led_or_shared_by(teacher), key=lambda each: in_natural_order(each.name))
        self.plans = {key_of(each): each for each in [*own, *named]}
        self.choices = [(key, each.name if each else _("The site’s plan")) for key, each in self.plans.items()]

    def clean(self, value: Any) -> list[Classroom | None]:
        return [self.plans[key] for key in dict.fromkeys(super().clean(value))]


def key_of(classroom: Classroom | None) -> str:
    return str(classroom.pk) if classroom else SITE


class ArrivalField(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(label=gettext_lazy("When to ask them"), choices=ARRIVALS, required=False)

    def clean(self, value: Any) -> str:
        return super().clean(value) or NOW


class AddToClassesForm(PageForm, forms.Form):
    classes = PlansField(
        label=gettext_lazy("Classes"), error_messages={"required": gettext_lazy("Tick at least one class.")}
    )
    arrival = ArrivalField()

    def __init__(self, data: Any, teacher: Account) -> None:
        super().__init__(data)
        self.fields["classes"].offer(teacher)  # type: ignore[attr-defined]


class OrganiseForm(PageForm, forms.Form):
    folder = folder_field()
    shared = forms.ChoiceField(
        label=gettext_lazy("Sharing"),
        required=False,
        choices={
            "": gettext_lazy("Leave it as it is"),
            "yes": gettext_lazy("Share them with this site’s teachers"),
            "no": gettext_lazy("Make them private"),
        },
    )

    def __init__(self, data: Any, topics: list[Topic]) -> None:
        folders = {each.folder for each in topics}
        super().__init__(data, initial={"folder": min(folders) if len(folders) == 1 else ""})
