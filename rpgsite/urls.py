from django.urls import include, path

from game.admin import site
from game.web import errors

urlpatterns = [
    path("", include("game.urls")),
    path("admin/", site.urls),
]
handler400, handler403, handler404 = map(errors.handler, ("bad_request", "forbidden", "not_found"))
handler500 = errors.server_error
