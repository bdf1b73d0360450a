from django.urls import path

from game.camp import views

urlpatterns = [
    path("me/", views.me, name="me"),
    path("me/hero/", views.hero, name="hero"),
    path("me/companions/", views.companion_page, name="companions"),
    path("me/shop/", views.shop_page, name="camp_shop"),
]
