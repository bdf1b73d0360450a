from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypeVar

from django.core.exceptions import ValidationError
from django.db import models, transaction

from game.models.world import World
from game.pictures import validate_picture
from game.text import fold, tidy, validate_printable

E = TypeVar("E", bound="Entry")


class EntryQuerySet(models.QuerySet[E]):
    """Bulk writes skip `save`, so each one must move its worlds' revisions itself."""

    def update(self, **values: Any) -> int:
        with transaction.atomic():
            self._touch_worlds()
            return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            self._touch_worlds()
            return super().delete()

    def bulk_create(self, objs: Iterable[E], *args: Any, **kwargs: Any) -> list[E]:
        entries = list(objs)
        for entry in entries:
            entry.normalise()
        with transaction.atomic():
            World.objects.filter(pk__in={entry.world_id for entry in entries}).touch()
            return super().bulk_create(entries, *args, **kwargs)

    def _touch_worlds(self) -> None:
        World.objects.filter(pk__in=self.values("world_id")).touch()


class Entry(models.Model):
    """Something in a world that has a name, a picture and a line: an item, a creature or a scene."""

    world = models.ForeignKey(World, models.CASCADE, related_name="%(class)ss")
    name = models.CharField(max_length=60, validators=[validate_printable])
    key = models.TextField(editable=False)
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

    objects: ClassVar[models.Manager[Self]] = EntryQuerySet.as_manager()

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["world", "key"], name="one_%(class)s_of_a_name")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.normalise()
        if "name" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "key"]
        with transaction.atomic():
            World.objects.filter(pk=self.world_id).touch()
            super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            World.objects.filter(pk=self.world_id).touch()
            return super().delete(*args, **kwargs)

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

    def field_errors(self) -> dict[str, str]:
        """What is wrong between this entry's own fields. It makes no query, so a long sheet can use it."""
        return {}

    @property
    def shown_picture(self) -> str:
        return self.picture or self.default_picture()

    def default_picture(self) -> str:
        return "direction-signs"


class Scene(Entry):
    """A quiet moment on the road."""
