"""Counts, from their journals, what earlier runs did and whom they met."""

from collections import Counter
from typing import Any

from django.db import migrations

COUNTED_AS = {
    **{kind: kind for kind in ("won", "stole", "sneaked", "caught", "knocked_out", "missed", "mastered")},
    "battle_lost": "battle_lost",
    **dict.fromkeys(("special_hit", "put_to_sleep", "special_failed"), "special"),
    **dict.fromkeys(("spark_in_blow", "spark_in_roll"), "spark"),
}
MEETINGS = {"ambushed", "descended", "found"}


def count_deeds(apps: Any, schema_editor: Any) -> None:
    players, turns, creatures = (apps.get_model("game", name).objects for name in ("Player", "Turn", "Creature"))
    ids = {(world_id, name): pk for pk, world_id, name in creatures.values_list("pk", "world_id", "name")}
    for pk, world_id in list(players.filter(turn__gt=0).values_list("pk", "world_id")):
        deeds: Counter[str] = Counter()
        met = {}
        for events in turns.filter(player_id=pk).order_by("number").values_list("events", flat=True):
            for event in events:
                if event["type"] in COUNTED_AS:
                    deeds[COUNTED_AS[event["type"]]] += 1
                elif event["type"] == "monster_hit" and event["blow"][3] > 1:
                    deeds["blocked_heavy" if event["share"] > 1 else "took_heavy"] += 1
                elif event["type"] in MEETINGS and (world_id, event["foe"]) in ids:
                    met[ids[world_id, event["foe"]]] = True
        players.filter(pk=pk).update(deeds=dict(deeds), met=list(met))


class Migration(migrations.Migration):
    dependencies = [("game", "0004_quest")]
    operations = [migrations.RunPython(count_deeds, migrations.RunPython.noop)]
