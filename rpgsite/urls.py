from django.urls import include, path

from game.admin import site

urlpatterns = [
    path("", include("game.urls")),
    path("admin/", site.urls),
]
handler400 = "game.views.errors.bad_request"
handler403 = "game.views.errors.forbidden"
handler404 = "game.views.errors.not_found"
handler500 = "game.views.errors.server_error"
