from django.urls import include, path

from game.rosters.views import class_list, slips_page

class_pages = [
    path("roster/", class_list.roster, name="roster"),
    path("roster/confirm/", class_list.confirm_roster, name="roster_confirm"),
    path("slips/", slips_page.new_slips, name="class_slips"),
]

urlpatterns = [path("teach/classes/<id:class_id>/", include(class_pages))]
