from django.urls import path

from game.media import views

urlpatterns = [
    path("files/<str:name>", views.file, name="file"),
]
