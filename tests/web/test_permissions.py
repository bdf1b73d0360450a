"""Who may reach what. A new route fails here until it has a rule."""

import pytest

from game.models import Account, ChangeSet, Creature, Item, Player, World
from tests.admin.pages import address, bulk, edit, errors_by_field, fresh
from tests.factories import AccountFactory, ClassroomFactory, MembershipFactory
from tests.visitors import TestVisitor
from tests.web.routes import SECRET, SecretClass, rolled_back, routes, stored

NOBODY = set()
OWNER = {"owner"}
ITS_LEAD = OWNER | {"teacher"}
ITS_TEACHER = ITS_LEAD | {"co-teacher"}
TEACHERS = ITS_TEACHER | {"other teacher", "colleague"}  # who shares another of the lead’s classes
THE_CLASS = ITS_TEACHER | {"pupil", "classmate"}
ITS_PLAYER = {"pupil"}
LOGGED_IN = THE_CLASS | TEACHERS | {"other pupil"}
ANYONE = LOGGED_IN | {"visitor"}


def under(prefix, who, endings):
    return dict.fromkeys((prefix + ("" if ending == "." else ending) for ending in endings.split()), who)


def admin_of(model, *, listing, rows, add, delete, history):
    prefix, row = f"admin/game/{model}/", "<path:object_id>/"
    return {
        prefix: listing,
        prefix + "add/": add,
        prefix + row: rows,
        prefix + row + "change/": rows,
        prefix + row + "delete/": delete,
        prefix + row + "history/": history,
    }


CONTENT = {"listing": TEACHERS, "rows": ITS_TEACHER, "add": TEACHERS, "delete": ITS_TEACHER, "history": TEACHERS}
RECORDS = {"listing": TEACHERS, "rows": ITS_TEACHER, "add": NOBODY, "delete": NOBODY, "history": ITS_TEACHER}
OWNERS = {"listing": OWNER, "rows": OWNER, "add": NOBODY, "history": OWNER}
RULES = {
    **under(
        "",
        ANYONE,
        ". bell/ credits/ privacy/ healthz language/ leaderboard/ join/ join/<str:code>/ invite/<slug:token>/",
    ),
    **under("accounts/", ANYONE, "signup/ login/ logout/ pictures/ pictures/<id:account_id>/"),
    **under("accounts/school/", NOBODY, ". reply/ unknown/"),  # while it is off
    "card/": ANYONE,
    **under("accounts/", LOGGED_IN, ". data.zip password/ reading/ school/unlink/"),
    **under("me/", LOGGED_IN, ". hero/ companions/ shop/"),
    "sounds/": LOGGED_IN,
    "files/<str:name>": THE_CLASS,
    **under("teach/worlds/<slug:slug>/", ITS_TEACHER, "difficulty/ world.toml"),
    "teach/worlds/upload/": OWNER,
    "teach/classes/<id:class_id>/upload/": ITS_TEACHER,
    **under("worlds/<slug:slug>/", THE_CLASS, ". rules/ leaderboard/"),
    **under("classes/<id:class_id>/", THE_CLASS, "dice/ dice.csv practice/"),
    **under("", THE_CLASS, "starters/<id:starter_id>/ homework/<id:homework_id>/practice/"),
    "practice/<id:practice_id>/": ITS_PLAYER,
    "raids/<id:raid_id>/": THE_CLASS,
    **under("runs/<id:run_id>/", ITS_PLAYER, ". inventory/ buy/ sell/ quit/"),
    **under(
        "runs/<id:run_id>/",
        ITS_PLAYER | ITS_TEACHER,
        "status/ collection/ journal/ transcript.txt dice/ dice.csv rules/",
    ),
    **under("teach/", TEACHERS, ". classes/new/ learning/"),
    **under("teach/pupils/<id:account_id>/merge/", ITS_TEACHER, ". <id:going_id>/"),
    "teach/pupils/<id:account_id>/data.zip": ITS_LEAD,
    **under("teach/site/", OWNER, "contact/ log/ unused/ unused/rule/"),
    **under("teach/", OWNER, "invite/ site/ site/plan/ site/backup.sqlite3 site/network/ site/strangers/"),
    **under(
        "teach/classes/<id:class_id>/",
        ITS_TEACHER,
        ". switch/ settings/ season/ teachers/ results.<slug:ending> worlds/ projector/ "
        "pupils/ plan/ results/ download/ game/ worlds/<slug:slug>/asks/ worlds/<slug:slug>/stories/ "
        "address/ roster/ roster/confirm/ slips/ runs/<id:run_id>/rename/ "
        "roster/from-class/ requests/ requests/withdraw/ pictures/ pupils/<id:account_id>/pictures/ "
        "pupils/<id:account_id>/ pupils/<id:account_id>/act/ "
        "pupils/<id:account_id>/rename/ pupils/<id:account_id>/reading/ teachers/<id:teacher_id>/remove/ "
        "contests/ contests/<id:season_id>/admit/ contests/<id:season_id>/close/ "
        "today/ projector/<id:answer_id>/ answers.<slug:ending> learning.<slug:ending> learning/ learning/missed/ "
        "learning/pupils/<id:account_id>/ learning/answers/<id:answer_id>/ learning/answers/<id:answer_id>/accept/ "
        "raids/ raids/<id:raid_id>/ raids/<id:raid_id>/close/ projector/raid/ year/ "
        "starters/ starters/<id:starter_id>/ six/ six/projector/ learning/term/ "
        "homework/ homework/<id:homework_id>/ homework/<id:homework_id>/withdraw/",
    ),
    **under(
        "teach/classes/<id:class_id>/",
        ITS_LEAD,
        "delete/ teachers/<id:teacher_id>/lead/ archive/ bring-back/ worlds/<slug:slug>/delete/ "
        "pupils/<id:account_id>/delete/",
    ),
    **under(
        "teach/library/",
        TEACHERS,
        ". import/ marks/ add/ organise/ download.<slug:ending> changes/ topics/new/",
    ),
    "teach/library/changes/<id:change_set_id>/": ITS_LEAD,
    **under(
        "teach/library/topics/<id:topic_id>/",
        ITS_TEACHER,  # a co-teacher can read and copy what is in the class's plan
        ". copy/ questions/<id:question_id>/ questions/<id:question_id>/try/",
    ),
    **under("teach/library/topics/<id:topic_id>/", ITS_LEAD, "questions/ files/ settings/ sharing/ delete/"),
    **under("admin/", ANYONE, "login/"),
    **under("admin/", TEACHERS, ". logout/ password_change/ password_change/done/ jsi18n/ ^(?P<app_label>game)/$"),
    "admin/pictures/": TEACHERS,
    **under("admin/", NOBODY, "autocomplete/ (?P<url>.*)$"),
    **admin_of("item", **CONTENT),
    **admin_of("creature", **CONTENT),
    **admin_of("scene", **CONTENT),
    **admin_of("story", **CONTENT),
    **under("admin/game/", TEACHERS, "item/download/ item/upload/ creature/download/ creature/upload/"),
    **admin_of("world", **CONTENT | {"add": OWNER, "delete": NOBODY}),
    "admin/game/world/<path:object_id>/balance/": ITS_TEACHER,
    **admin_of("changeset", **RECORDS),
    **admin_of("player", **RECORDS),
    **admin_of("classroom", **OWNERS, delete=NOBODY),
    **admin_of("account", **OWNERS, delete=OWNER),
}
TEMPTING = {"action": "pause", "post": "yes", "turn": 0, "choice": "north", "name": "Mine now", "_save": "Save"}
TEMPTING |= {"ticket": "one", "scope": "account"}


@pytest.fixture
def secret(worlds):
    return SecretClass()


def test_every_route_has_a_rule():
    assert set(routes()) == set(RULES)


def is_turned_away(page):
    sent_to_log_in = "login/?next=" in page.url or page.url == "/admin/login/"
    return page.status in (403, 404) or sent_to_log_in or (page.url == "/admin/" and "doesn’t exist" in page.html)


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_every_route_as(who, secret, monkeypatch):
    monkeypatch.setattr("game.admin.previews.run_study", lambda *arguments: {"samples": 0})
    elsewhere = MembershipFactory()
    if who == "colleague":
        elsewhere.classroom.co_teachers.add(secret.teacher)
        ClassroomFactory(teacher=secret.teacher).co_teachers.add(elsewhere.classroom.teacher)
    account = {
        "visitor": None,
        "pupil": secret.pupil,
        "classmate": MembershipFactory(classroom=secret.classroom).account,
        "other pupil": elsewhere.account,
        "teacher": secret.teacher,
        "other teacher": elsewhere.classroom.teacher,
        "co-teacher": secret.co_teacher,
        "colleague": elsewhere.classroom.teacher,
        "owner": AccountFactory(is_superuser=True),
    }[who]
    viewer, wrong = TestVisitor(account), []
    for route, allowed in RULES.items():
        url = secret.address(route)
        with rolled_back(viewer) as writes:
            page = viewer.get(url)
            if page.status == 405 or who not in allowed:
                if page.status != 405 and not is_turned_away(page):
                    wrong.append(f"can open {url}")
                page = viewer.post(url, TEMPTING if who not in allowed else {})
            if who in allowed:
                ends_at_login = route in ("admin/login/", "admin/logout/")
                if is_turned_away(page) and not ends_at_login:
                    wrong.append(f"cannot reach {url}")
            else:
                if page.status != 405 and not is_turned_away(page):
                    wrong.append(f"can post to {url}")
                wrong += writes
            shows_a_name = any(each.encode() in page.content for each in (SECRET, secret.classroom.code))
            if shows_a_name and who not in THE_CLASS and "<str:code>" not in route:
                wrong.append(f"sees a name at {url}")
    assert wrong == []


@pytest.mark.parametrize(
    "query",
    [
        "item/?q=Sekrit",
        "item/?world={slug}",
        "item/?world__id={pk}",
        "item/?world__classroom__name__startswith=S",
        "changeset/?row=world-{pk}",
        "player/?q=Sekrit",
        "item/download/?world={slug}&format=csv",
        "creature/add/?world={pk}",
        "creature/add/?_changelist_filters=world%3D{slug}",
        "player/?seed__startswith=a",
    ],
)
def test_a_hand_made_address_shows_nothing_of_another_teachers(secret, teacher, query):
    page = teacher.get("/admin/game/" + query.format(slug=secret.world.slug, pk=secret.world.pk))
    assert f"{SECRET} " not in page.html
    assert page.status == (400 if "__" in query else 200)


def test_posted_ids_reach_nothing_of_another_teachers(secret, teacher, class_world, worlds):
    before = stored()
    for theirs in (secret.rows["item"], worlds["town"].items.first()):
        for action in ("retire", "change_prices", "delete_selected"):
            assert SECRET not in bulk(teacher, action, [theirs], post="yes", percent=10).html
        counts = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "_save": "Save"}
        teacher.post("/admin/game/item/", counts | {"form-0-id": theirs.pk, "form-0-price": 1})
        added = teacher.get("/admin/game/item/add/").submit(world=theirs.world_id, name="X", kind="helm", price=1)
        assert errors_by_field(added) == {"world"}
        assert errors_by_field(edit(teacher, class_world.creatures.first(), drop=theirs.pk)) == {"drop"}
        preview = teacher.get("/admin/game/item/upload/").submit(file=("a.csv", b"name,kind,price\nX,helm,1"))
        assert "valid choice" in preview.submit(world=theirs.world.slug).text
    bulk(teacher, "copy_publicly", [class_world])
    assert stored() == before


def test_content_cannot_be_linked_across_a_teachers_own_worlds(owner, worlds):
    drop = worlds["town"].items.first()
    page = owner.get("/admin/game/creature/add/").submit(world=worlds["adventure"].pk, name="X", drop=drop.pk)
    assert errors_by_field(page) == {"drop"}
    edit(owner, drop, world=worlds["adventure"].pk)
    assert Item.objects.get(pk=drop.pk).world == worlds["town"]
    assert not Creature.objects.filter(name="X").exists()


def test_a_teacher_cannot_set_a_worlds_slug_class_or_visibility(secret, teacher, owner, class_world):
    edit(owner, class_world, visible=None)
    edit(teacher, class_world, slug="mine", classroom=secret.classroom.pk, visible="on", name="Renamed")
    teacher.get(address(ChangeSet.objects.get(author=owner.account))).submit()
    world = fresh(class_world)
    assert (world.name, world.slug, world.classroom, world.visible) == (
        "Renamed",
        class_world.slug,
        class_world.classroom,
        False,
    )


def test_ids_from_another_class_do_not_work_under_ones_own(secret, teacher, classroom):
    before, secret.classroom = stored(), classroom
    for route in RULES:
        if route.startswith("teach/classes/<id:class_id>/") and route.count("<") == 2 and "ending" not in route:
            assert teacher.post(secret.address(route), TEMPTING | {"action": "reset"}).status == 404
    assert teacher.get(f"/teach/classes/{classroom.pk}/results.csv?season={secret.contest.pk}").status == 404
    assert stored() == before


def test_a_former_teacher_loses_their_class(secret):
    Account.objects.filter(pk=secret.teacher.pk).update(is_staff=False)
    former = TestVisitor(secret.teacher)
    for route in ("teach/classes/<id:class_id>/", "runs/<id:run_id>/journal/", "worlds/<slug:slug>/"):
        assert former.get(secret.address(route)).status == 404


def test_a_closed_world_holds_its_runs(worlds, player):
    page = player.start("road")
    World.objects.update(visible=False)
    assert "closed for now" in page.choose("north").text
    assert (player.get("/worlds/road/").status, Player.objects.get().turn) == (404, 0)
