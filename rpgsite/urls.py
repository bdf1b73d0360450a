from django.urls import include, path

from game.admin import site

urlpatterns = [
    path("", include("game.urls")),
    path("admin/", site.urls),
]
handler400 = "game.web.errors.bad_request"
handler403 = "game.web.errors.forbidden"
handler404 = "game.web.errors.not_found"
handler500 = "game.web.errors.server_error"
