from django.urls import path

from game.achievements import views

urlpatterns = [path("me/", views.me, name="me")]
