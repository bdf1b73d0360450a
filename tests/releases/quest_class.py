"""A class in The Quest, for `record`: questions, homework, a starter, two raids, and a run stopped at each menu."""

import random
from itertools import count

from game.accounts import reading_aids
from game.achievements.career import FEWEST_STEPS
from game.models import Account, Classroom, Player, Raid, Topic
from tests.factories import PASSWORD
from tests.visitors import TestVisitor

MENUS = "main question review perk duel lair pedlar campfire event ambush battle wild adopt".split()  # noqa: SIM905
RAID_MENUS = ["question", "review", "raid"]
QUESTIONS = r"""topic,question,kind,tolerance,unit,explanation,right,wrong 1,wrong 2
Capitals,Capital of Perú?,choice,,,"On the coast, by the ""Rímac"".",Lima,Quito,La Paz
Capitals,Capital of France?,typed,,,,Paris,,
Science,What is \(\frac{g}{2}\)?,number,0.1,m/s²,,4.9,,
"""


def build_quest_class(head):
    """Gives its world's slug."""
    desk = head.get("/teach/classes/new/").submit(name="8C", world="quest")
    (code,), (slug,) = desk.values("data-join-code"), desk.values("data-world")
    questions = desk.link("Bring in questions")
    questions.submit(file=("own.csv", QUESTIONS.encode())).submit("[data-preview]", **{"import": "yes"})
    head.post(f"{desk.url}roster/", {"names": "Listed Pupil"}).submit()
    deputy = Account.objects.create_user("Deputy", PASSWORD, is_staff=True)
    Classroom.objects.get(code=code).co_teachers.add(deputy)
    Topic.objects.get(name="Capitals").editors.add(deputy)
    head.get(desk.url).submit("[data-homework]", target=1000)

    pupils, chooser = {menu: TestVisitor() for menu in [*MENUS, "ended"]}, random.Random(1)
    for menu, pupil in pupils.items():
        pupil.sign_up(f"quest {menu}", url=f"/join/{code}/")
        pupil.account = Account.objects.get(username=f"quest {menu}")
        play_until(menu, pupil, slug, chooser)
    pupils["ended"].get("/me/").submit("[data-looks]", title="out_the_door")
    reading_aids.switch(pupils["ended"].account, {"larger": True})
    Account.objects.filter(pk=pupils["ended"].account.pk).update(language="fr")

    head.get(desk.url).submit("[data-starter]", count=2)
    pupils["review"].get("/").link("Do the starter").choose("pass")

    head.get(desk.url).submit("[data-raid]")
    raid_until("raid", pupils["main"]).choose("strike")
    head.get(desk.url).submit("[data-raid-controls]", action="close").submit()
    head.get(desk.url).submit("[data-raid]", length="long")
    for menu, pupil in zip(RAID_MENUS, pupils.values(), strict=False):
        raid_until(menu, pupil)
    return slug


def play_until(menu, pupil, slug, chooser):
    for attempt in count():
        page = pupil.start(slug)
        Player.objects.filter(pk=pupil.run.pk).update(seed=f"{menu} {attempt}")
        while not page.ended and not (page.menu == menu and page.turn > 2):
            if page.menu == "question":
                page = answer(page, pupil.run.interruptions[-1]["notes"]["asked"], rightly=chooser.random() < 0.7)
            else:
                page = page.choose(chooser.choice(page.choices))
        # A shorter run would earn no badge to wear.
        if page.menu == menu or (menu == "ended" and pupil.run.steps >= FEWEST_STEPS):
            return


def raid_until(menu, pupil):
    raid = Raid.objects.open().get()
    page = pupil.get(raid.get_absolute_url()).choose("k")
    if menu != "question":
        page = answer(page, raid.raiders.get(account=pupil.account).asked, rightly=menu == "raid")
    assert page.menu == menu
    return page


def answer(page, asked, rightly):
    if "answer" in page.choices:
        return page.choose("answer", answer=asked["right"][0] if rightly else "-7777")
    buttons = page.all("[data-answer]")
    return page.choose(next(each["value"] for each in buttons if (each["data-answer"] in asked["right"]) == rightly))
