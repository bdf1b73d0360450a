from collections.abc import Hashable, Iterable
from typing import Any, ClassVar, Self, TypeVar

from django.db import models, transaction
from django.utils.translation import gettext_lazy

from game.models.world import World

C = TypeVar("C", bound="Content")


class ContentQuerySet(models.QuerySet[C]):
    """Bulk writes skip `save`, so each must change its worlds' revisions itself, to invalidate their caches."""

    def update(self, **values: Any) -> int:
        with transaction.atomic():
            self._touch_worlds()
            return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            self._touch_worlds()
            return super().delete()

    def bulk_create(self, objs: Iterable[C], *args: Any, **kwargs: Any) -> list[C]:
        entries = list(objs)
        for entry in entries:
            entry.normalise()
        with transaction.atomic():
            World.objects.filter(pk__in={entry.world_id for entry in entries}).touch()
            return super().bulk_create(entries, *args, **kwargs)

    def _touch_worlds(self) -> None:
        World.objects.filter(pk__in=self.values("world_id")).touch()


class Content(models.Model):
    """A row that a world owns and its teacher edits. Every write changes the world's revision."""

    world = models.ForeignKey(World, models.CASCADE, related_name="%(class)ss", verbose_name=gettext_lazy("world"))
    key = models.TextField(editable=False)
    name: Any
    retired: Any

    objects: ClassVar[models.Manager[Self]] = ContentQuerySet.as_manager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.normalise()
        if kwargs.get("update_fields"):
            kwargs["update_fields"] = [*kwargs["update_fields"], "key"]
        with transaction.atomic():
            World.objects.filter(pk=self.world_id).touch()
            super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            World.objects.filter(pk=self.world_id).touch()
            return super().delete(*args, **kwargs)

    def normalise(self) -> None:
        """Tidy its text, and work out its key."""
        raise NotImplementedError

    @property
    def shown_name(self) -> str:
        return self.name

    @property
    def identity(self) -> Hashable:
        """The value that must be unique among this model's rows in one world."""
        return self.key

    def field_errors(self) -> dict[str, str]:
        """Errors that involve several fields, by field name. It makes no query, so a long import can use it."""
        return {}
