from django.urls import URLPattern, URLResolver, include, path

from game.library.views import (
    file_upload,
    history,
    importing,
    library_page,
    selection,
    topic_page,
    topic_settings,
    try_question,
)

topic_pages = [
    path("", topic_page.topic_page, name="topic"),
    path("questions/", topic_page.act_on_questions, name="topic_questions"),
    path("questions/<id:question_id>/", topic_page.edit_question, name="question"),
    path("questions/<id:question_id>/try/", try_question.try_question, name="question_try"),
    path("files/", file_upload.upload_file, name="topic_files"),
    path("settings/", topic_settings.settings_page, name="topic_settings"),
    path("sharing/", topic_settings.change_sharing, name="topic_sharing"),
    path("copy/", topic_settings.copy_topic, name="topic_copy"),
    path("delete/", topic_settings.delete_topic, name="topic_delete"),
]

library_pages: list[URLPattern | URLResolver] = [
    path("", library_page.library_page, name="library"),
    path("import/", importing.import_questions, name="questions_import"),
    path("add/", selection.add_to_classes, name="library_add"),
    path("organise/", selection.organise, name="library_organise"),
    path("download.<slug:ending>", selection.download, name="questions_download"),
    path("changes/", history.change_list, name="library_changes"),
    path("changes/<id:change_set_id>/", history.change_page, name="library_change"),
    path("topics/new/", topic_settings.new_topic, name="topic_new"),
    path("topics/<id:topic_id>/", include(topic_pages)),
]

urlpatterns = [path("teach/library/", include(library_pages))]
