from django.urls import include, path

from game.raids.views import pupil, screen, teacher

# The form that starts a raid is on the class page, so its view is in game/classes/views/lesson.py.
class_pages = [
    path("raids/<id:raid_id>/", teacher.switch, name="raid_switch"),
    path("raids/<id:raid_id>/close/", teacher.close, name="raid_close"),
    path("projector/raid/", screen.poll, name="projector_raid"),
]

urlpatterns = [
    path("raids/<id:raid_id>/", pupil.raid_page, name="raid"),
    path("teach/classes/<id:class_id>/", include(class_pages)),
]
