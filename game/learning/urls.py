from django.urls import include, path

from game.learning.views import homework_pages, mark_again, reports, term

# The form that sets homework is on the class page, so its view is in game/classes/views/lesson.py.
class_pages = [
    path("learning/", reports.learning_page, name="learning"),
    path("learning/term/", term.class_term, name="learning_term"),
    path("learning/missed/", reports.missed_page, name="learning_missed"),
    path("learning/pupils/<id:account_id>/", reports.pupil_sheet, name="learning_pupil"),
    path("learning/answers/<id:answer_id>/", reports.question_page, name="learning_question"),
    path("learning/answers/<id:answer_id>/accept/", mark_again.accept, name="learning_accept"),
    path("answers.<slug:ending>", reports.answers_file, name="answers_file"),
    path("learning.<slug:ending>", reports.pupils_file, name="learning_file"),
    path("homework/<id:homework_id>/", homework_pages.homework_page, name="homework"),
    path("homework/<id:homework_id>/withdraw/", homework_pages.withdraw, name="homework_withdraw"),
]

urlpatterns = [
    path("teach/classes/<id:class_id>/", include(class_pages)),
    path("teach/learning/", term.all_classes, name="all_learning"),
    path("teach/library/marks/", mark_again.mark_again, name="mark_again"),
]
