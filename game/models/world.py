import secrets
from collections.abc import Collection
from typing import Any, Self

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game import languages, pictures
from game.models.account import Account
from game.models.classroom import Classroom
from game.models.numbers import WorldNumbers
from game.pictures import validate_picture
from game.text import validate_printable

AREAS = ("road", "town", "dungeon", "wilds")


def new_revision() -> str:
    # Random rather than a counter, so that after a backup is restored no revision can match a stale cache.
    return secrets.token_hex(8)


def shown_world_name(name: str) -> str:
    """Translates a built-in world's name, keeping the number that a class's second copy has after it."""
    stem, _space, number = name.rpartition(" ")
    if stem and number.isdecimal():
        return f"{languages.built_in('world', stem)} {number}"
    return languages.built_in("world", name)


class WorldQuerySet(models.QuerySet["World"]):
    def live(self) -> Self:
        """The public ones, and those of classes that are not archived."""
        return self.filter(classroom__archived_at=None, copy_begun_at=None)

    def archived(self) -> Self:
        return self.filter(classroom__archived_at__isnull=False)

    def editable_by(self, account: Account) -> Self:
        if account.is_superuser:
            return self
        return self.filter(classroom__in=Classroom.objects.taught_by(account))

    def of_own_classes(self, account: Account) -> Self:
        return self.filter(classroom__in=Classroom.objects.live().led_or_shared_by(account))

    def open_to(self, viewer: Account | AnonymousUser) -> Self:
        public = Q(classroom=None, visible=True)
        if isinstance(viewer, AnonymousUser):
            return self.filter(public)
        if viewer.is_superuser:
            return self
        attended = Q(classroom__in=Classroom.objects.attended_by(viewer), visible=True)
        return self.filter(public | attended | Q(classroom__in=Classroom.objects.taught_by(viewer)))

    def sharing_plans(self, class_ids: Collection[int | None]) -> Self:
        """The worlds of these classes. None stands for the site's plan, and so for the public worlds."""
        public = Q(classroom=None) if None in class_ids else Q()
        return self.filter(Q(classroom__in=class_ids) | public)

    def update(self, **values: Any) -> int:
        return super().update(**{**values, "revision": new_revision()})

    def touch(self) -> None:
        """Make every server drop what it has cached of these worlds."""
        self.update()

    def touch_in_order(self) -> None:
        """As `touch`, in a transaction. It takes the locks in the order that `lock` does, which avoids deadlocks."""
        World.objects.filter(pk__in=list(self.locking().values_list("pk", flat=True))).touch()

    def lock(self) -> list["World"]:
        """Lock these worlds until the transaction ends. On SQLite, the transaction itself is the lock."""
        return list(self.locking())

    def locking(self) -> Self:
        return self.select_for_update(no_key=True, of=["self"]).order_by("pk")


class World(WorldNumbers):
    # Translators: the short name in a web address.
    slug = models.SlugField(
        gettext_lazy("slug"), unique=True, max_length=60, help_text=gettext_lazy("The world’s part of its web address.")
    )
    name = models.CharField(gettext_lazy("name"), max_length=60, validators=[validate_printable])
    description = models.CharField(
        gettext_lazy("description"), max_length=200, blank=True, validators=[validate_printable]
    )
    picture = models.CharField(gettext_lazy("picture"), max_length=60, default="compass", validators=[validate_picture])
    classroom = models.ForeignKey(
        Classroom,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="worlds",
        verbose_name=gettext_lazy("class"),
        help_text=gettext_lazy("A class’s world is for its members only."),
    )
    visible = models.BooleanField(
        gettext_lazy("visible"), default=True, help_text=gettext_lazy("Untick to close the world. Nothing is lost.")
    )
    featured = models.BooleanField(gettext_lazy("shown first"), default=False)
    built_in = models.CharField(max_length=20, blank=True, editable=False)
    revision = models.CharField(max_length=16, default=new_revision, editable=False)
    # Set while this copy is being made for a new class. Until the copy is finished, it is closed and has no class.
    copy_begun_at = models.DateTimeField(null=True, blank=True, editable=False)

    # Set by an upgrade on each copy of The Quest, and cleared when the built-in stories have been added to it.
    lacks_stories = models.BooleanField(default=False, editable=False)
    stories_open = models.BooleanField(
        gettext_lazy("every story is open from the start"),
        default=False,
        help_text=gettext_lazy("Otherwise a story opens after a win, or three finished runs, in the one before."),
    )
    asks_questions = models.BooleanField(
        gettext_lazy("asks questions"),
        default=False,
        help_text=gettext_lazy("They come from the class’s plan, or in a public world from the site’s."),
    )

    has_road = models.BooleanField(gettext_lazy("road"), default=True)
    has_town = models.BooleanField(gettext_lazy("town"), default=True)
    has_dungeon = models.BooleanField(gettext_lazy("dungeon"), default=True)
    has_wilds = models.BooleanField(gettext_lazy("wilds"), default=True)

    objects = WorldQuerySet.as_manager()

    class Meta:
        verbose_name = gettext_lazy("world")
        verbose_name_plural = gettext_lazy("worlds")
        ordering = ["-featured", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["built_in"], condition=~Q(built_in=""), name="one_built_in_each")
        ]

    def __str__(self) -> str:
        return f"{self.shown_name} ({self.classroom})" if self.classroom_id else self.shown_name

    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new = self._state.adding
        self.revision = new_revision()
        if kwargs.get("update_fields") is not None:
            kwargs["update_fields"] = [*kwargs["update_fields"], "revision"]
        with transaction.atomic():
            super().save(*args, **kwargs)
            if is_new:
                self.seasons.create(number=1)

    def get_absolute_url(self) -> str:
        return reverse("world", args=[self.slug])

    def clean(self) -> None:
        if errors := self.field_errors():
            raise ValidationError(errors)

    def field_errors(self) -> dict[str, str]:
        return self.range_errors() | ({} if self.areas else {"has_road": _("Switch on at least one area.")})

    @property
    def shown_name(self) -> str:
        return shown_world_name(self.name)

    @property
    def shown_picture(self) -> str:
        # A class's second copy has a number after its name.
        return pictures.shown(self.name.rstrip("0123456789").rstrip(), self.picture)

    @property
    def shown_description(self) -> str:
        return languages.built_in("world", self.description)

    @property
    def areas(self) -> list[str]:
        return [area for area in AREAS if getattr(self, f"has_{area}")]

    @property
    def odds(self) -> dict[str, int]:
        """The percentage chances in this world's areas, which generated questions on chance ask about."""
        by_area = {
            "road": {"ambush": self.ambush_chance, "battle": self.battle_chance, "run": self.run_chance},
            "dungeon": {"flee": self.flee_chance, "steal": self.steal_chance},
            "wilds": {"search": self.search_odds},
        }
        return {kind: odds for area in self.areas for kind, odds in by_area.get(area, {}).items()}

    @property
    def uses_role(self) -> bool:
        return self.has_road or self.uses_gear

    @property
    def uses_gear(self) -> bool:
        return self.has_town or self.has_dungeon or self.crossroads
