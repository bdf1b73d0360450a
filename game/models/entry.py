from django.core.exceptions import ValidationError
from django.db import models

from game.languages import built_in
from game.models.content import Content
from game.pictures import validate_picture
from game.text import fold, tidy, validate_printable


class Entry(Content):
    """Something in a world that has a name, a picture and a line: an item, a creature or a scene."""

    name = models.CharField(max_length=60, validators=[validate_printable])
    picture = models.CharField(max_length=60, blank=True, validators=[validate_picture])
    description = models.CharField(
        max_length=200,
        blank=True,
        validators=[validate_printable],
        help_text="One line that players see. A joke is welcome.",
    )
    retired = models.BooleanField(
        default=False, help_text="No longer met or sold. Players keep what they already have."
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
            errors["name"] = f"This world already has one called “{self.name}”. It may be retired."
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
