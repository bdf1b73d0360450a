from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from game.text import ID


class IdConverter(IntConverter):
    regex = ID


register_converter(IdConverter, "id")

urlpatterns = [
    path("", include("game.play.urls")),  # first, since most requests are turns
    path("", include("game.raids.urls")),
    path("", include("game.practice.urls")),
    path("", include("game.media.urls")),
    path("", include("game.accounts.urls")),
    path("", include("game.camp.urls")),
    path("", include("game.classes.urls")),
    path("", include("game.rosters.urls")),
    path("", include("game.learning.urls")),
    path("", include("game.library.urls")),
    path("", include("game.worlds.urls")),
    path("", include("game.upkeep.urls")),
    path("", include("game.privacy.urls")),
]
