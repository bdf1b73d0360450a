from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from game.text import ID
from game.views import accounts, bell, boards, dice, home, joining, language, me, raids, reading, site, worlds
from game.views.runs import items, play, records
from game.views.teach import (
    bringing,
    classroom,
    colleagues,
    contests,
    desk,
    difficulty,
    homework,
    learning,
    marks,
    owner,
    projector,
    pupils,
    raid_screen,
    results,
    rosters,
    topics,
    trying,
    year,
)
from game.views.teach import home as teaching
from game.views.teach import raids as raiding
from game.views.teach.reading import pupil_reading


class IdConverter(IntConverter):
    regex = ID


register_converter(IdConverter, "id")

run_pages = [
    path("", play.CurrentMenu.as_view(), name="run"),
    path("status/", records.StatusPage.as_view(), name="run_status"),
    path("inventory/", items.InventoryMenu.as_view(), name="run_inventory"),
    path("buy/", items.BuyMenu.as_view(), name="run_buy"),
    path("sell/", items.SellMenu.as_view(), name="run_sell"),
    path("quit/", play.QuitMenu.as_view(), name="run_quit"),
    path("collection/", records.CollectionPage.as_view(), name="run_collection"),
    path("journal/", records.JournalPage.as_view(), name="run_journal"),
    path("transcript.txt", records.Transcript.as_view(), name="run_transcript"),
    path("dice/", records.DicePage.as_view(), name="run_dice"),
    path("dice.csv", records.DiceFile.as_view(), name="run_dice_file"),
    path("rules/", records.RulesPage.as_view(), name="run_rules"),
]
class_pages = [
    path("", desk.class_page, name="class"),
    path("today/", classroom.choose_today, name="class_today"),
    path("switch/", classroom.switch, name="class_switch"),
    path("address/", classroom.choose_address, name="class_address"),
    path("settings/", classroom.class_settings, name="class_settings"),
    path("teachers/", colleagues.teachers_page, name="class_teachers"),
    path("teachers/<id:teacher_id>/remove/", colleagues.remove, name="class_remove_teacher"),
    path("teachers/<id:teacher_id>/lead/", colleagues.hand_over, name="class_hand_over"),
    path("season/", classroom.new_season, name="class_season"),
    path("year/", year.year_page, name="class_year"),
    path("archive/", year.archive_class, name="class_archive"),
    path("bring-back/", year.bring_class_back, name="class_bring_back"),
    path("delete/", classroom.delete_class, name="class_delete"),
    path("results.<slug:ending>", results.download, name="class_results"),
    path("worlds/", classroom.add_world, name="class_add_world"),
    path("worlds/<slug:slug>/delete/", classroom.delete_world, name="class_delete_world"),
    path("projector/", projector.projector, name="projector"),
    path("roster/", rosters.roster, name="roster"),
    path("roster/confirm/", rosters.confirm_roster, name="roster_confirm"),
    path("slips/", pupils.new_slips, name="class_slips"),
    path("pupils/<id:account_id>/", pupils.pupil_page, name="pupil"),
    path("pupils/<id:account_id>/act/", pupils.pupil_action, name="pupil_action"),
    path("pupils/<id:account_id>/rename/", pupils.rename_account, name="pupil_rename"),
    path("pupils/<id:account_id>/reading/", pupil_reading, name="pupil_reading"),
    path("pupils/<id:account_id>/delete/", pupils.delete_pupil, name="pupil_delete"),
    path("runs/<id:run_id>/rename/", pupils.rename_character, name="character_rename"),
    path("contests/", contests.start, name="contest_start"),
    path("contests/<id:season_id>/admit/", contests.admit, name="contest_admit"),
    path("contests/<id:season_id>/close/", contests.close, name="contest_close"),
    path("raids/", raiding.start, name="raid_start"),
    path("raids/<id:raid_id>/", raiding.switch, name="raid_switch"),
    path("projector/raid/", raid_screen.catch_up, name="projector_raid"),
    path("learning/", learning.learning_page, name="learning"),
    path("learning/missed/", learning.missed_page, name="learning_missed"),
    path("learning/pupils/<id:account_id>/", learning.pupil_sheet, name="learning_pupil"),
    path("learning/answers/<id:answer_id>/", learning.question_page, name="learning_question"),
    path("learning/answers/<id:answer_id>/accept/", marks.accept, name="learning_accept"),
    path("projector/<id:answer_id>/", projector.show_question, name="projector_question"),
    path("answers.<slug:ending>", learning.answers_file, name="answers_file"),
    path("learning.<slug:ending>", learning.pupils_file, name="learning_file"),
    path("homework/", homework.all_homework, name="all_homework"),
    path("homework/<id:homework_id>/", homework.homework_page, name="homework"),
    path("homework/<id:homework_id>/withdraw/", homework.withdraw, name="homework_withdraw"),
]
question_pages = [
    path("", topics.questions_page, name="questions"),
    path("import/", bringing.bring_in, name="questions_import"),
    path("marks/", marks.mark_again, name="mark_again"),
    path("download.<slug:ending>", topics.download, name="questions_download"),
    path("topics/<id:topic_id>/send/", topics.send_topic, name="topic_send"),
    path("<id:question_id>/try/", trying.try_question, name="question_try"),
]
urlpatterns = [
    path("runs/<id:run_id>/", include(run_pages)),
    path("raids/<id:raid_id>/", raids.raid_page, name="raid"),
    path("", home.home, name="home"),
    path("bell/", bell.bell, name="bell"),
    path("credits/", site.credits_page, name="credits"),
    path("healthz", site.healthz, name="healthz"),
    path("language/", language.switch, name="language"),
    path("me/", me.me, name="me"),
    path("accounts/", accounts.account_page, name="account"),
    path("accounts/signup/", accounts.sign_up, name="signup"),
    path("accounts/login/", accounts.LogIn.as_view(), name="login"),
    path("accounts/logout/", accounts.LogOut.as_view(), name="logout"),
    path("accounts/password/", accounts.ChangePassword.as_view(), name="password"),
    path("accounts/reading/", reading.reading_page, name="reading"),
    path("invite/<slug:token>/", accounts.invitation, name="invitation"),
    path("worlds/<slug:slug>/", worlds.world_page, name="world"),
    path("worlds/<slug:slug>/rules/", worlds.rules_page, name="rules"),
    path("worlds/<slug:slug>/leaderboard/", boards.world_board, name="board"),
    path("leaderboard/", boards.all_boards, name="boards"),
    path("join/", joining.enter_code, name="join"),
    path("join/<str:code>/", joining.join_class, name="join_class"),
    path("classes/<id:class_id>/dice/", dice.class_dice, name="class_dice"),
    path("classes/<id:class_id>/dice.csv", dice.class_dice_file, name="class_dice_file"),
    path("teach/", teaching.teacher_home, name="teach"),
    path("teach/invite/", teaching.invite_teacher, name="invite"),
    path("teach/site/", owner.site_page, name="site"),
    path("teach/classes/new/", teaching.new_class, name="class_new"),
    path("teach/classes/<id:class_id>/", include(class_pages)),
    path("teach/worlds/<slug:slug>/difficulty/", difficulty.set_difficulty, name="difficulty"),
    path("teach/worlds/<slug:slug>/questions/", include(question_pages)),
]
