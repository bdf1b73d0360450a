from collections.abc import Collection, Hashable, Iterable
from typing import Any, ClassVar, Self, TypeVar

from django.db import models, transaction
from django.utils.translation import gettext_lazy

from game.models.world import World

C = TypeVar("C", bound="Cached")


class CachedQuerySet(models.QuerySet[C]):
    """Bulk writes skip `save`, so each must invalidate the caches itself."""

    def update(self, **values: Any) -> int:
        with transaction.atomic():
            self.touch()
            return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            self.touch()
            return super().delete()

    def bulk_create(self, objs: Iterable[C], *args: Any, **kwargs: Any) -> list[C]:
        rows = list(objs)
        for row in rows:
            row.normalise()
        with transaction.atomic():
            self.model.touch_rows(rows)
            return super().bulk_create(rows, *args, **kwargs)

    def touch(self) -> None:
        self.model.touch(set(self.order_by().values_list(self.model.CACHED_BY, flat=True).distinct()))


class Cached(models.Model):
    """A row that a teacher edits and that servers cache. Every write changes the revision of what holds it."""

    CACHED_BY: ClassVar[str]  # the field whose values `touch` takes
    DERIVED: ClassVar[tuple[str, ...]] = ()  # the fields that `normalise` works out
    RETIRED: ClassVar[dict[str, Any]] = {"retired": True}  # the values that take a row out of play
    name: Any

    objects: ClassVar[models.Manager[Self]] = CachedQuerySet.as_manager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.normalise()
        if kwargs.get("update_fields"):
            kwargs["update_fields"] = [*kwargs["update_fields"], *self.DERIVED]
        with transaction.atomic():
            self.touch_rows([self])
            super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            self.touch_rows([self])
            return super().delete(*args, **kwargs)

    @classmethod
    def touch(cls, ids: Collection[Any]) -> None:
        raise NotImplementedError

    @classmethod
    def touch_rows(cls, rows: Collection[Self]) -> None:
        if rows:
            cls.touch({getattr(row, cls.CACHED_BY) for row in rows})

    def normalise(self) -> None:
        """Tidy its text, and work out the fields in `DERIVED`."""

    @property
    def shown_name(self) -> str:
        return self.name

    @property
    def identity(self) -> Hashable:
        """The value that must be unique among this model's rows."""
        raise NotImplementedError

    @property
    def is_retired(self) -> bool:
        return bool(self.RETIRED) and all(getattr(self, name) == value for name, value in self.RETIRED.items())

    def field_errors(self) -> dict[str, str]:
        """Errors that involve several fields, by field name. It makes no query, so a long import can use it."""
        return {}


class Content(Cached):
    """A row that a world owns."""

    CACHED_BY, DERIVED = "world_id", ("key",)

    world = models.ForeignKey(World, models.CASCADE, related_name="%(class)ss", verbose_name=gettext_lazy("world"))
    key = models.TextField(editable=False)
    retired: Any

    class Meta:
        abstract = True

    @classmethod
    def touch(cls, ids: Collection[Any]) -> None:
        World.objects.filter(pk__in=ids).touch()

    @property
    def identity(self) -> Hashable:
        return self.world_id, self.key
