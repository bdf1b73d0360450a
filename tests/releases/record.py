"""Records what this release stores, for later releases to open: python3 -m tests.releases.record 1.0

Run it once for a release that changes the schema or the sheets, and never record over an old one.
"""

import os
import sys
import tempfile
from pathlib import Path

import django


def build_site():
    from django.contrib.sessions.models import Session
    from django.utils import timezone

    from game.accounts import invitations
    from game.models import Account, Creature, Item, Player, World
    from game.upkeep.prepare import prepare_site
    from tests.factories import PASSWORD
    from tests.visitors import TestVisitor

    prepare_site()
    # Only enough content to play with, to keep the dump small.
    Creature.objects.filter(level__gt=1).delete()
    Creature.objects.filter(kind="wild").exclude(name="Lilyhop").delete()
    Item.objects.exclude(name__in=["Sword of Diligence", "HP Potion"]).delete()
    World.objects.update(ambush_chance=100, search_below=11, start_health=50)

    head = TestVisitor(Account.objects.create_superuser("Head", PASSWORD))
    desk = head.get("/teach/classes/new/").submit(name="7B")
    (code,), (slug,) = desk.values("data-join-code"), desk.values("data-world")
    sword = Item.objects.get(world__slug=slug, kind="weapon")
    head.get(f"/admin/game/item/{sword.pk}/change/").submit(price=650)
    pupils = {name: TestVisitor() for name in ("main", "ambush", "battle", "duel", "wild", "Zoë")}
    for name, pupil in pupils.items():
        pupil.sign_up(name, url=f"/join/{code}/")

    found = pupils["Zoë"].start(slug, name="Finished").choose("search")
    Player.objects.update(foe=Player.objects.get().foe | {"hp": 1})
    found.choose("catch").go_to("quit").choose("yes")
    desk.submit("[data-contest]", steps=4)
    stops = {"main": [], "ambush": ["north"], "battle": ["west", "special"], "duel": ["descend", "defend"]}
    for name, choices in (stops | {"wild": ["search", "fight"]}).items():
        page = pupils[name].start(slug, name=name).choose("buy").item(sword.name).link("Back to the game")
        for choice in choices:
            page = page.choose(choice)
    TestVisitor().log_in("Zoë", "wrong")
    invitations.invite()
    Session.objects.update(expire_date=timezone.now())
    return slug


def record(folder):
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection

    settings.SITE_HOSTS.append("testserver")
    slug = build_site()
    folder.mkdir()
    (folder / "site.sql").write_text("\n".join(connection.connection.iterdump()) + "\n", encoding="utf-8")
    for table in ("items", "creatures"):
        call_command("export_sheet", slug, table, folder / f"{table}.csv")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(RPGSITE_DATA_DIR=data, DJANGO_SETTINGS_MODULE="rpgsite.settings")
        django.setup()
        record(Path(__file__).parent / sys.argv[1])
