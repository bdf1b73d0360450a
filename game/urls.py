from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from game.accounts.views import account, login
from game.achievements import views as me
from game.classes.views import (
    class_page,
    contests,
    join,
    managing,
    projector_page,
    pupil_page,
    results_download,
    teachers,
    year_end,
)
from game.classes.views import teacher_home as teaching
from game.classes.views.pupil_reading import pupil_reading
from game.learning.views import homework_pages, mark_again, reports
from game.library.views import importing, questions_page, try_question
from game.play.views import bell, boards, dice_pages, home, menu_pages, records, shop, start
from game.raids.views import pupil, screen
from game.raids.views import teacher as raiding
from game.rosters.views import class_list
from game.text import ID
from game.upkeep.views import health, network, owner
from game.web import language
from game.worlds import difficulty_view, views


class IdConverter(IntConverter):
    regex = ID


register_converter(IdConverter, "id")

run_pages = [
    path("", menu_pages.CurrentMenu.as_view(), name="run"),
    path("status/", records.StatusPage.as_view(), name="run_status"),
    path("inventory/", shop.InventoryMenu.as_view(), name="run_inventory"),
    path("buy/", shop.BuyMenu.as_view(), name="run_buy"),
    path("sell/", shop.SellMenu.as_view(), name="run_sell"),
    path("quit/", menu_pages.QuitMenu.as_view(), name="run_quit"),
    path("collection/", records.CollectionPage.as_view(), name="run_collection"),
    path("journal/", records.JournalPage.as_view(), name="run_journal"),
    path("transcript.txt", records.Transcript.as_view(), name="run_transcript"),
    path("dice/", records.DicePage.as_view(), name="run_dice"),
    path("dice.csv", records.DiceFile.as_view(), name="run_dice_file"),
    path("rules/", records.RulesPage.as_view(), name="run_rules"),
]
class_pages = [
    path("", class_page.class_page, name="class"),
    path("today/", managing.choose_today, name="class_today"),
    path("switch/", managing.switch, name="class_switch"),
    path("address/", managing.choose_address, name="class_address"),
    path("settings/", managing.class_settings, name="class_settings"),
    path("teachers/", teachers.teachers_page, name="class_teachers"),
    path("teachers/<id:teacher_id>/remove/", teachers.remove, name="class_remove_teacher"),
    path("teachers/<id:teacher_id>/lead/", teachers.hand_over, name="class_hand_over"),
    path("season/", managing.new_season, name="class_season"),
    path("year/", year_end.year_page, name="class_year"),
    path("archive/", year_end.archive_class, name="class_archive"),
    path("bring-back/", year_end.bring_class_back, name="class_bring_back"),
    path("delete/", managing.delete_class, name="class_delete"),
    path("results.<slug:ending>", results_download.download, name="class_results"),
    path("worlds/", managing.add_world, name="class_add_world"),
    path("upload/", views.upload_to_class, name="class_upload_world"),
    path("worlds/<slug:slug>/delete/", managing.delete_world, name="class_delete_world"),
    path("projector/", projector_page.projector, name="projector"),
    path("roster/", class_list.roster, name="roster"),
    path("roster/confirm/", class_list.confirm_roster, name="roster_confirm"),
    path("slips/", pupil_page.new_slips, name="class_slips"),
    path("pupils/<id:account_id>/", pupil_page.pupil_page, name="pupil"),
    path("pupils/<id:account_id>/act/", pupil_page.pupil_action, name="pupil_action"),
    path("pupils/<id:account_id>/rename/", pupil_page.rename_account, name="pupil_rename"),
    path("pupils/<id:account_id>/reading/", pupil_reading, name="pupil_reading"),
    path("pupils/<id:account_id>/delete/", pupil_page.delete_pupil, name="pupil_delete"),
    path("runs/<id:run_id>/rename/", pupil_page.rename_character, name="character_rename"),
    path("contests/", contests.start, name="contest_start"),
    path("contests/<id:season_id>/admit/", contests.admit, name="contest_admit"),
    path("contests/<id:season_id>/close/", contests.close, name="contest_close"),
    path("raids/", raiding.start, name="raid_start"),
    path("raids/<id:raid_id>/", raiding.switch, name="raid_switch"),
    path("raids/<id:raid_id>/close/", raiding.close, name="raid_close"),
    path("projector/raid/", screen.catch_up, name="projector_raid"),
    path("learning/", reports.learning_page, name="learning"),
    path("learning/missed/", reports.missed_page, name="learning_missed"),
    path("learning/pupils/<id:account_id>/", reports.pupil_sheet, name="learning_pupil"),
    path("learning/answers/<id:answer_id>/", reports.question_page, name="learning_question"),
    path("learning/answers/<id:answer_id>/accept/", mark_again.accept, name="learning_accept"),
    path("projector/<id:answer_id>/", projector_page.show_question, name="projector_question"),
    path("answers.<slug:ending>", reports.answers_file, name="answers_file"),
    path("learning.<slug:ending>", reports.pupils_file, name="learning_file"),
    path("homework/", homework_pages.all_homework, name="all_homework"),
    path("homework/<id:homework_id>/", homework_pages.homework_page, name="homework"),
    path("homework/<id:homework_id>/withdraw/", homework_pages.withdraw, name="homework_withdraw"),
]
question_pages = [
    path("", questions_page.questions_page, name="questions"),
    path("import/", importing.bring_in, name="questions_import"),
    path("marks/", mark_again.mark_again, name="mark_again"),
    path("download.<slug:ending>", questions_page.download, name="questions_download"),
    path("topics/<id:topic_id>/send/", questions_page.send_topic, name="topic_send"),
    path("<id:question_id>/try/", try_question.try_question, name="question_try"),
]
urlpatterns = [
    path("runs/<id:run_id>/", include(run_pages)),
    path("raids/<id:raid_id>/", pupil.raid_page, name="raid"),
    path("", home.home, name="home"),
    path("bell/", bell.bell, name="bell"),
    path("credits/", health.credits_page, name="credits"),
    path("healthz", health.healthz, name="healthz"),
    path("language/", language.switch, name="language"),
    path("me/", me.me, name="me"),
    path("accounts/", login.account_page, name="account"),
    path("accounts/signup/", login.sign_up, name="signup"),
    path("accounts/login/", login.LogIn.as_view(), name="login"),
    path("accounts/logout/", login.LogOut.as_view(), name="logout"),
    path("accounts/password/", login.ChangePassword.as_view(), name="password"),
    path("accounts/reading/", account.reading_page, name="reading"),
    path("invite/<slug:token>/", login.invitation, name="invitation"),
    path("worlds/<slug:slug>/", start.world_page, name="world"),
    path("worlds/<slug:slug>/rules/", start.rules_page, name="rules"),
    path("worlds/<slug:slug>/leaderboard/", boards.world_board, name="board"),
    path("leaderboard/", boards.all_boards, name="boards"),
    path("join/", join.enter_code, name="join"),
    path("join/<str:code>/", join.join_class, name="join_class"),
    path("classes/<id:class_id>/dice/", dice_pages.class_dice, name="class_dice"),
    path("classes/<id:class_id>/dice.csv", dice_pages.class_dice_file, name="class_dice_file"),
    path("teach/", teaching.teacher_home, name="teach"),
    path("teach/invite/", teaching.invite_teacher, name="invite"),
    path("teach/site/", owner.site_page, name="site"),
    path("teach/site/backup.sqlite3", owner.download_backup, name="site_backup"),
    path("teach/site/network/", network.switch_network, name="site_network"),
    path("teach/site/strangers/", network.switch_strangers, name="site_strangers"),
    path("teach/classes/new/", teaching.new_class, name="class_new"),
    path("teach/classes/<id:class_id>/", include(class_pages)),
    path("teach/worlds/upload/", views.upload_publicly, name="world_upload"),
    path("teach/worlds/<slug:slug>/world.toml", views.download, name="world_download"),
    path("teach/worlds/<slug:slug>/difficulty/", difficulty_view.set_difficulty, name="difficulty"),
    path("teach/worlds/<slug:slug>/questions/", include(question_pages)),
]
