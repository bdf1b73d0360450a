"""Walks through each kind of page. At each stop they yield who is looking at it, and its name."""

import json

CLASS_WITH_LONG_QUESTIONS = r"""
from game.classes.creating import create_class
from game.models import *
from tests.factories import TopicFactory
classroom = create_class(Account.objects.get(username="Head"), "Year 7 Mathematics", World.objects.get(slug="quest"))
world = classroom.worlds.get()
topic = TopicFactory(world=world, name="Fractions, decimals and percentages")
Question.objects.create(
    topic=topic,
    text=r"Which of these is true of \(\frac{3}{4}\)?",
    right="It is more than a half",
    wrong="It is an improper fraction\n0.34\nPhotosynthesis",
    explanation="Three quarters is one quarter more than two quarters.",
)
print(classroom.pk, classroom.code, world.slug)
"""
SIGNPOSTS = [
    ({"kind": "event", "event": "well"}, "safe"),
    ({"kind": "pedlar"}, "leave"),
    ({"kind": "campfire"}, "story"),
    ({"kind": "event", "event": "sphinx"}, "safe"),
]


def _visit(person, *urls):
    for url in urls:
        person.page.goto(url)
        yield person, url


def adventure(site, ann, _teacher):
    site.set_numbers(ambush_chance=100, search_below=11, start_health=100)
    yield from _visit(ann, "/", "/accounts/reading/", "/worlds/adventure/")
    ann.send(name="Wilhelmina the Bold")
    run = ann.page.url
    yield ann, "main"
    for choice in ("north", "special", "continue", "search", "flee", "descend", "attack"):
        ann.choose(choice)
        yield ann, f"after {choice}"
    ann.page.goto(run + "quit/")
    yield ann, "quit"
    ann.choose("yes")
    yield ann, "end"
    ann.start("town")
    ann.follow("#choice-buy")
    ann.turn(ann.page.locator("#buy-kit").click)
    yield ann, "shop"
    below = [ann.page.url.partition("buy/")[0] + page for page in ("sell/", "inventory/", "status/", "journal/")]
    yield from _visit(ann, *below, "/leaderboard/", "/worlds/adventure/leaderboard/", "/me/", "/accounts/")
    yield from _visit(ann, "/me/hero/", "/me/companions/", "/me/shop/")


def quest(site, ann, _teacher):
    site.set_numbers(question_every=20, start_gold=2000, start_experience=9)
    ann.start("quest")
    yield ann, "crossroads"
    for signpost, way_out in SIGNPOSTS:
        site.sql(f"UPDATE game_player SET journey = '{json.dumps({'signposts': [signpost] * 4})}'")
        ann.choose("north")
        yield ann, signpost.get("event", signpost["kind"])
        ann.choose(way_out)
    yield ann, "perks"


def lesson(site, ann, teacher):
    class_id, code, world = site.python(CLASS_WITH_LONG_QUESTIONS).split()
    site.set_numbers(question_every=1)
    ann.page.goto(f"/join/{code}/")
    ann.send()
    ann.start(world)
    site.sql(f"UPDATE game_player SET journey = '{json.dumps({'signposts': [SIGNPOSTS[0][0]] * 4})}'")
    ann.choose("north")
    yield ann, "question"
    ann.turn(ann.page.locator("[data-answer=Photosynthesis]").click)
    yield ann, "review"
    teacher.page.goto(f"/teach/classes/{class_id}/")
    yield teacher, "class"
    for below in ("pupils/", "plan/", "results/", "game/", "settings/"):
        yield from _visit(teacher, f"/teach/classes/{class_id}/{below}")
    yield from _visit(teacher, "/teach/", "/teach/library/?q=half", "/teach/library/")
    teacher.follow(".shelved a")
    yield teacher, "topic"
    yield from _visit(teacher, teacher.page.url + "settings/", f"/teach/classes/{class_id}/")
    teacher.follow("[data-starter] > button")
    yield teacher, "class in a starter"
    ann.page.goto("/")
    yield ann, "home with a starter"
    ann.follow("[data-starter-link]")
    yield ann, "starter"
    ann.turn(ann.page.locator("[data-answer=Photosynthesis]").click)
    ann.choose("continue")
    ann.turn(ann.page.locator("[data-answer$=half]").click)
    yield ann, "starter won"
    yield from _visit(ann, "/me/")
    for below in ("projector/", "six/", "learning/term/"):
        yield from _visit(teacher, f"/teach/classes/{class_id}/{below}")
    yield from _visit(teacher, "/teach/learning/", f"/teach/classes/{class_id}/")
    teacher.unfold("raid")
    teacher.follow("[data-raid] > button")
    yield teacher, "class in a raid"
    ann.page.goto("/")
    yield ann, "invitation"
    ann.follow("[data-raid-link]")
    yield ann, "roles"
    ann.choose("k")
    yield ann, "raid question"
    ann.turn(ann.page.locator("[data-answer$=half]").click)
    yield ann, "raid"
    site.sql("UPDATE game_raid SET boss_hp = 1")
    ann.choose("strike")
    yield ann, "victory"


ALL = [adventure, quest, lesson]
