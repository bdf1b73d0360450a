from django.urls import path

from game.worlds import views

urlpatterns = [
    path("teach/worlds/<slug:slug>/world.toml", views.download, name="world_download"),
    path("teach/worlds/<slug:slug>/difficulty/", views.set_difficulty, name="difficulty"),
]
