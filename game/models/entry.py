from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game import pictures
from game.art import naming
from game.languages import built_in
from game.models.content import Content
from game.pictures import validate_picture
from game.text import fold, tidy, validate_printable


class Entry(Content):
    """Something in a world that has a name, a picture and a description: an item, creature, scene or story."""

    name = models.CharField(gettext_lazy("name"), max_length=60, validators=[validate_printable])
    picture = models.CharField(gettext_lazy("picture"), max_length=60, blank=True, validators=[validate_picture])
    description = models.CharField(
        gettext_lazy("description"),
        max_length=200,
        blank=True,
        validators=[validate_printable],
        help_text=gettext_lazy("One line that players see. A joke is welcome."),
    )
    # Translators: of an item, creature, scene or question that is kept, but out of play.
    retired = models.BooleanField(
        pgettext_lazy("field", "retired"),
        default=False,
        help_text=gettext_lazy("No longer met or sold. Players keep what they already have."),
    )

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["world", "key"], name="one_%(class)s_of_a_name")]

    def clean(self) -> None:
        self.normalise()
        errors = self.field_errors()
        if clash := self._name_clash():
            errors["name"] = clash
        if errors:
            raise ValidationError(errors)

    def _name_clash(self) -> str:
        """The error if another entry has this name, as stored or as translated. An unchanged name never clashes."""
        entries = type(self).objects.filter(world_id=self.world_id)
        if self.pk and entries.filter(pk=self.pk, key=self.key).exists():
            return ""
        own = fold(self.shown_name)
        for key, name in entries.exclude(pk=self.pk).values_list("key", "name"):
            shown = built_in(type(self).__name__.lower(), name)
            if fold(shown) in (own, self.key):
                return _("This world already has one called “{name}”. It may be retired.").format(name=shown)
            if key == self.key:
                text = _("That is the English name of “{name}”, which this world already has. It may be retired.")
                return text.format(name=shown)
        return ""

    def normalise(self) -> None:
        self.name, self.description = tidy(self.name), tidy(self.description)
        self.key = fold(self.name)

    @property
    def shown_name(self) -> str:
        return built_in(type(self).__name__.lower(), self.name)

    @property
    def shown_description(self) -> str:
        return built_in(type(self).__name__.lower(), self.description)

    @property
    def stored_picture(self) -> str:
        """As runs and journals hold it."""
        return self.picture or self.default_picture()

    @property
    def shown_picture(self) -> str:
        return pictures.shown(self.name, self.stored_picture)

    def default_picture(self) -> str:
        return naming.of_scene(self.name) or "place-road"
