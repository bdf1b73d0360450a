from django.urls import include, path

from game.library.views import importing, questions_page, try_question

question_pages = [
    path("", questions_page.questions_page, name="questions"),
    path("import/", importing.import_questions, name="questions_import"),
    path("download.<slug:ending>", questions_page.download, name="questions_download"),
    path("topics/<id:topic_id>/send/", questions_page.send_topic, name="topic_send"),
    path("<id:question_id>/try/", try_question.try_question, name="question_try"),
]

urlpatterns = [path("teach/worlds/<slug:slug>/questions/", include(question_pages))]
