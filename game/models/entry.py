from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.languages import built_in
from game.models.content import Content
from game.pictures import validate_picture
from game.text import fold, tidy, validate_printable


class Entry(Content):
    """Something in a world that has a name, a picture and a line: an item, a creature or a scene."""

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
        namesakes = type(self).objects.filter(world_id=self.world_id, key=self.key).exclude(pk=self.pk)
        if namesakes.exists():
            errors["name"] = _("This world already has one called “{name}”. It may be retired.").format(name=self.name)
        if errors:
            raise ValidationError(errors)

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
    def shown_picture(self) -> str:
        return self.picture or self.default_picture()

    def default_picture(self) -> str:
        return "direction-signs"


class Scene(Entry):
    """A quiet moment on the road."""

    class Meta(Entry.Meta):
        verbose_name = gettext_lazy("scene")
        verbose_name_plural = gettext_lazy("scenes")
