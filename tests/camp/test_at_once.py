"""Real threads, on a database of their own."""

import pytest

pytestmark = pytest.mark.slow
AT_ONCE = """
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from django.db import transaction
from game.camp import companions, ledger, shop
from game.models import *
from game.turns.starting import start_run

ann = Account.objects.create_user("Ann")
run = start_run(ann, World.objects.get(slug="quest"), "Ann", "knight", None)
Player.objects.update(gold=700, steps=20, ending="won")
pool = ThreadPoolExecutor(6)
"""


def test_purchases_at_the_same_moment_pay_once_and_never_overdraw(site):
    code = """
def buy(code):
    with suppress(shop.TooDear):
        shop.buy(ann, shop.WARES[code])

list(pool.map(buy, ["thing:kite", "hat:bobble"] * 6))
camp = ledger.camp_of(ann.pk)
print(camp.gold, len(camp.bought))
"""
    assert site.python(AT_ONCE + code).split() == ["100", "1"]


@pytest.mark.postgres
def test_the_camp_waits_for_no_run_that_a_deletion_holds(site):
    code = """
with transaction.atomic():
    Player.objects.select_for_update().get()
    print(pool.submit(ledger.camp_of, ann.pk).result(20).gold, companions.bring_home(ann.pk).gold)
print(ledger.camp_of(ann.pk).gold)
"""
    assert site.python(AT_ONCE + code).split() == ["0", "700", "700"]
