from django.urls import include, path

from game.practice.views import entering, pupil, six_questions, teacher

# The form that begins a starter is on the class page, so its view is in game/classes/views/lesson.py.
class_pages = [
    path("starters/<id:starter_id>/", teacher.end_starter, name="starter_end"),
    path("six/", six_questions.six_page, name="six"),
    path("six/projector/", six_questions.project, name="six_projector"),
]

urlpatterns = [
    path("practice/<id:practice_id>/", pupil.practice_page, name="practice"),
    path("classes/<id:class_id>/practice/", entering.practise, name="class_practice"),
    path("homework/<id:homework_id>/practice/", entering.do_homework, name="homework_practice"),
    path("starters/<id:starter_id>/", entering.join_starter, name="starter"),
    path("teach/classes/<id:class_id>/", include(class_pages)),
]
