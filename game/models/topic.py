import secrets
import zlib
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.models.content import Content
from game.questions.generators import GENERATORS
from game.questions.memory import Source
from game.text import fold, tidy, validate_printable

MOST_TOPICS = 300
EXACT_SWITCHES = ("exact_accents", "exact_capitals")
# Sheets and world files give both switches as one value, called “exact”.
EXACTNESS = {False: (False, False), "accents": (True, False), "capitals": (False, True), True: (True, True)}


def exactness(accents: bool, capitals: bool) -> object:
    return next(value for value, switches in EXACTNESS.items() if switches == (accents, capitals))


def new_lineage() -> str:
    return secrets.token_hex(8)


def generator_choices() -> list[tuple[str, str]]:
    return [(key, _(generator.name)) for key, generator in GENERATORS.items()]


class HasLineage(Content):
    # Shared with this row's copies in other worlds, so that a correction can find them even if the text has changed.
    lineage = models.CharField(max_length=16, default=new_lineage)

    class Meta:
        abstract = True


class Topic(HasLineage):
    """Holds questions, or generates them."""

    name = models.CharField(gettext_lazy("name"), max_length=60, validators=[validate_printable])
    retired = models.BooleanField(gettext_lazy("switched off"), default=False)
    exact_accents = models.BooleanField(gettext_lazy("accents count"), default=False)
    exact_capitals = models.BooleanField(gettext_lazy("capitals count"), default=False)
    generator = models.CharField(gettext_lazy("generator"), max_length=20, choices=generator_choices, blank=True)
    lowest_level = models.IntegerField(gettext_lazy("lowest level"), default=1)
    highest_level = models.IntegerField(gettext_lazy("highest level"), default=1)

    class Meta:
        verbose_name = gettext_lazy("topic")
        verbose_name_plural = gettext_lazy("topics")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["world", "key"], name="one_topic_of_a_name")]

    @classmethod
    def generated(cls, world_id: int, key: str) -> "Topic":
        generator = GENERATORS[key]
        return cls(world_id=world_id, name=generator.name, generator=key, highest_level=len(generator.levels))

    @property
    def shown_name(self) -> str:
        return _(self.name) if self.generator else self.name

    @property
    def ref(self) -> str:
        """The value that identifies this topic in a form. A generated topic may have no row yet."""
        return self.generator or str(self.pk)

    def source(self, ids: Sequence[str] = ()) -> Source:
        mark = zlib.crc32(" ".join(ids).encode())
        return Source(self.pk, self.name, ids, mark, self.generator, (self.lowest_level, self.highest_level))

    def clean(self) -> None:
        self.normalise()
        if Topic.objects.filter(world_id=self.world_id, key=self.key).exclude(pk=self.pk).exists():
            raise ValidationError({"name": _("This world already has a topic called “{name}”.").format(name=self.name)})

    def normalise(self) -> None:
        self.name = tidy(self.name)
        # No folded name has capitals, so a teacher's own "Fractions" can stand beside the generated one.
        self.key = self.generator.upper() or fold(self.name)

    def field_errors(self) -> dict[str, str]:
        most = len(GENERATORS[self.generator].levels) if self.generator in GENERATORS else 1
        if 1 <= self.lowest_level <= self.highest_level <= most:
            return {}
        return {"lowest_level": _("Levels go from 1 to {most}, with the lowest first.").format(most=most)}
