from django.urls import include, path

from game.play.views import bell, boards, dice_pages, home, menu_pages, records, shop, sounds, start

run_pages = [
    path("", menu_pages.CurrentMenu.as_view(), name="run"),
    path("inventory/", shop.InventoryMenu.as_view(), name="run_inventory"),
    path("buy/", shop.BuyMenu.as_view(), name="run_buy"),
    path("sell/", shop.SellMenu.as_view(), name="run_sell"),
    path("quit/", menu_pages.QuitMenu.as_view(), name="run_quit"),
    path("status/", records.StatusPage.as_view(), name="run_status"),
    path("collection/", records.CollectionPage.as_view(), name="run_collection"),
    path("journal/", records.JournalPage.as_view(), name="run_journal"),
    path("transcript.txt", records.Transcript.as_view(), name="run_transcript"),
    path("dice/", records.DicePage.as_view(), name="run_dice"),
    path("dice.csv", records.DiceFile.as_view(), name="run_dice_file"),
    path("rules/", records.RulesPage.as_view(), name="run_rules"),
]

urlpatterns = [
    path("runs/<id:run_id>/", include(run_pages)),
    path("bell/", bell.bell, name="bell"),
    path("sounds/", sounds.set_sounds, name="sounds"),
    path("", home.home, name="home"),
    path("credits/", home.credits_page, name="credits"),
    path("worlds/<slug:slug>/", start.world_page, name="world"),
    path("worlds/<slug:slug>/rules/", start.rules_page, name="rules"),
    path("worlds/<slug:slug>/leaderboard/", boards.world_board, name="board"),
    path("leaderboard/", boards.all_boards, name="boards"),
    path("classes/<id:class_id>/dice/", dice_pages.class_dice, name="class_dice"),
    path("classes/<id:class_id>/dice.csv", dice_pages.class_dice_file, name="class_dice_file"),
]
