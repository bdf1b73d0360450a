from django.urls import path

from game.worlds import views

urlpatterns = [
    path("teach/classes/<id:class_id>/upload/", views.upload_to_class, name="class_upload_world"),
    path("teach/worlds/upload/", views.upload_publicly, name="world_upload"),
    path("teach/worlds/<slug:slug>/world.toml", views.download, name="world_download"),
    path("teach/worlds/<slug:slug>/difficulty/", views.set_difficulty, name="difficulty"),
]
