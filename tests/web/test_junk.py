"""Junk in every field of every form, and in every address, never gets a 500."""

import random
from urllib.parse import urlencode

import pytest

from game.models import Player, World
from game.rules.options import Move
from game.turns import loading, taking
from tests.factories import AccountFactory, MembershipFactory
from tests.visitors import IN_PAGE, TestVisitor
from tests.web.routes import SecretClass, rolled_back, routes

pytestmark = pytest.mark.slow

JUNK = [
    *("", " ", "0", "1", "-1", "1.5", "1e400", "NaN", "²", "٣", "9" * 19, "9" * 5000, "2147483648", "on", "item:²"),
    *(
        "\0",
        "a\r\nb",
        "\u202e",
        "\uffff",
        "🐉",
        "ß" * 60,
        "ﷺ" * 40,
        "x" * 10_000,
        "{0}{x}%s",
        "'\"<>&;--",
        "=1+1",
        "../",
    ),
    ["1", "x"],
    None,
    ("junk.xlsx", b"PK\x03\x04junk"),
]
PARAMETERS = [
    "page",
    "season",
    "class",
    "topic",
    "folder",
    "question",
    "what",
    "since",
    "role",
    "world",
    "next",
    "q",
    "o",
    "p",
    "row",
    "format",
    "current",
    "all",
    "e",
    "_popup",
    "_to_field",
    "_changelist_filters",
]
ROUNDS = 4


@pytest.fixture
def secret(worlds, monkeypatch):
    monkeypatch.setattr("game.admin.previews.run_study", lambda *arguments: {"samples": 0})
    secret = SecretClass()
    MembershipFactory(classroom=secret.classroom)  # a latecomer, so that there is a form to admit one
    secret.run.inventory.create(item=secret.rows["item"])
    return secret


def forms_on(page):
    """Each form's address and fields, once for each thing that its buttons can ask for."""
    seen = set()
    for number, form in enumerate(page.tree.css("main form[method=post]") if page.status == 200 else []):
        form.attrs["data-number"] = str(number)
        this = f'[data-number="{number}"]'
        url, fields = page.form(this)
        fields |= {control["name"]: None for control in page.all(f"{this} [name]") if control["name"] not in fields}
        buttons = {
            (each["name"], each.get("value", "")) for each in page.all(f"{this} :is(button, [type=submit])[name]")
        }
        if (key := (url, *fields)) not in seen:
            seen.add(key)
            yield url, fields, sorted(buttons)


def post_junk(page, chooser, rounds=ROUNDS):
    posts = 0
    for url, fields, buttons in forms_on(page):
        names = [name for name in fields if name != "csrfmiddlewaretoken"] or ["anything"]
        for _ in range(rounds):
            spoiled = {
                name: chooser.choice(JUNK) for name in chooser.sample(names, chooser.randint(1, min(4, len(names))))
            }
            data = fields | dict([chooser.choice(buttons)] if buttons else []) | spoiled
            data = {name: value for name, value in data.items() if value is not None and name != "csrfmiddlewaretoken"}
            with rolled_back(page.visitor):
                answer = page.visitor.post(url, data, chooser.choice([None, IN_PAGE]))
                assert answer.status < 500, (url, spoiled)
            posts += 1
    return posts


@pytest.mark.parametrize(
    ("who", "area"),
    [
        ("visitor", ""),
        ("pupil", ""),
        pytest.param("teacher", "teach/", marks=pytest.mark.slow),
        pytest.param("owner", "admin/game/", marks=pytest.mark.slow),
        ("teacher", "admin/game/item/"),
    ],
)
def test_every_form_and_address(secret, who, area):
    chooser, posts = random.Random(who), 0
    account = AccountFactory(is_superuser=True) if who == "owner" else getattr(secret, who, None)
    for route in routes():
        if route.startswith(area) and (area or not route.startswith(("teach/", "admin/game/"))):
            if route.endswith("<path:object_id>/") or "logout" in route:
                continue
            url, viewer = secret.address(route), TestVisitor(account)
            query = urlencode({name: chooser.choice(JUNK[:-3]) for name in chooser.sample(PARAMETERS, 3)})
            junk_id = url.replace(str(secret.classroom.pk), "9" * chooser.choice([18, 30]))
            assert viewer.get(f"{url}?{query}").status < 500, query
            assert viewer.get(junk_id).status < 500
            posts += post_junk(viewer.get(url + "?q=Sekrit"), chooser)
    assert posts >= 5 * ROUNDS


def test_forms_that_follow_another(secret):
    teacher, chooser = TestVisitor(secret.teacher), random.Random(1)
    pages = [
        teacher.get(secret.address("teach/classes/<id:class_id>/roster/")).submit(names="Ann\nBo"),
        teacher.get("/admin/game/item/upload/").submit(file=("a.csv", b"name,kind,price\nX,helm,1")),
        teacher.post("/admin/game/item/", {"action": "change_prices", "_selected_action": secret.rows["item"].pk}),
        teacher.post("/admin/game/item/", {"action": "delete_selected", "_selected_action": secret.rows["item"].pk}),
        teacher.get("/worlds/adventure/"),
        teacher.get(f"/teach/library/import/?class={secret.classroom.pk}").submit(text="a - b"),
        *(teacher.get(f"/teach/library/{each}/?topic={secret.rows['topic'].pk}") for each in ("add", "organise")),
    ]
    assert all(post_junk(page, chooser, 3 * ROUNDS) for page in pages)


@pytest.mark.parametrize("moves", [["north"], ["north", "special"], ["descend"], ["search"]])
def test_the_menus_of_encounters(secret, moves):
    World.objects.update(ambush_chance=100, search_below=11)
    for choice in moves:
        taking.take_turn(loading.StoredRun(secret.run.pk, secret.pupil), Move(Player.objects.get().menu, choice))
    page = TestVisitor(secret.pupil).get(secret.run.get_absolute_url())
    assert page.menu != "main"
    assert post_junk(page, random.Random(1), 3 * ROUNDS)
