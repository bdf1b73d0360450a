from django.db import models
from django.db.models import IntegerField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.languages import built_in
from game.models.entry import Entry
from game.models.fields import within
from game.text import tidy, validate_printable


class Story(Entry):
    """A further story in a world with crossroads. The first story has no row, and its creatures name no story."""

    class Scenery(models.TextChoices):
        SCHOOL = "school", gettext_lazy("The school")
        MUSEUM = "museum", gettext_lazy("The museum")
        SEA = "sea", gettext_lazy("The sea")
        SPACE = "space", gettext_lazy("Space")

    class Rule(models.TextChoices):
        STAMPS = "stamps", gettext_lazy("Stamps: each kind of signpost helps against the boss")
        TIDES = "tides", gettext_lazy("Tides: blows are strong and weak by turns")
        MOMENTUM = "momentum", gettext_lazy("Momentum: blows grow until the player defends")

    opening = models.CharField(gettext_lazy("opening"), max_length=200, blank=True, validators=[validate_printable])
    ending = models.CharField(gettext_lazy("happy ending"), max_length=200, blank=True, validators=[validate_printable])
    scenery = models.CharField(
        gettext_lazy("scenery"),
        max_length=12,
        choices=Scenery,
        default=Scenery.SCHOOL,
        help_text=gettext_lazy("It gives the story its places and events."),
    )
    rule = models.CharField(gettext_lazy("special rule"), max_length=12, choices=Rule, blank=True)
    monster_percent = IntegerField(
        gettext_lazy("monster strength (%)"),
        default=100,
        **within(10, 500, gettext_lazy("On top of the world’s own figure.")),
    )

    class Meta(Entry.Meta):
        verbose_name = gettext_lazy("story")
        verbose_name_plural = gettext_lazy("stories")

    def normalise(self) -> None:
        super().normalise()
        self.opening, self.ending = tidy(self.opening), tidy(self.ending)

    @property
    def shown_opening(self) -> str:
        return built_in("story", self.opening) if self.opening else self.shown_description

    @property
    def shown_ending(self) -> str:
        return self.ending and built_in("story", self.ending)

    def default_picture(self) -> str:
        return "emoji-bell"


class StoryEntry(Entry):
    """An entry that is met in one story."""

    story = models.ForeignKey(
        Story,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="%(class)ss",
        verbose_name=gettext_lazy("story"),
        help_text=gettext_lazy("Leave it blank for the first story, or in a world that has no stories."),
    )

    class Meta(Entry.Meta):
        abstract = True

    def field_errors(self) -> dict[str, str]:
        if self.story is not None and self.story.world_id != self.world_id:
            return {"story": _("Choose a story from this same world.")}
        return {}


class Scene(StoryEntry):
    """A quiet moment on the road."""

    class Meta(Entry.Meta):
        verbose_name = gettext_lazy("scene")
        verbose_name_plural = gettext_lazy("scenes")
