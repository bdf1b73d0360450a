"""Worlds' files, and a world with every field changed."""

from game.models import Creature, Item, Topic, World
from game.models.numbers import WorldNumbers
from game.worlds.dumps import FIELDS, InvalidWorld, copy_world
from game.worlds.world_files.reader import read_world
from game.worlds.world_files.writer import write_world
from tests.factories import CreatureFactory, ItemFactory, QuestionFactory, SceneFactory, TopicFactory

AWKWARD = 'Say "hi" \\(\\frac{1}{2}\\) \'\'\' """ # 👩‍🔬 é\n\n\tindented \u200f\\\n[end]\n[[items]]\\'
SMALL = r"""format_version = 1
name = "Café Crawl"
ambush_chance = 35

[[items]]
name = "Hat"
kind = "helm"
price = 120

[[creatures]]
name = "Imp"
drop = "Hat"

[[topics]]
name = "Capitals"

[[questions]]
topic = "Capitals"
text = "Capital of Perú? \\(x\\)"
right = ["Lima"]
wrong = ["Quito", "La Paz"]

[end]
"""


def edited(old, new):
    assert old in SMALL
    return SMALL.replace(old, new, 1).encode()


def refusal(data):
    try:
        read_world(data)
    except InvalidWorld as error:
        return str(error)
    return ""


def travelled(world):
    return read_world(write_world(world)).draft.save_with_unique_name(None)


def heavily_edited(classroom=None):
    """Its ids have gaps, its topics' questions are interleaved, and its rows were last written in reverse order."""
    world = copy_world(World.objects.get(built_in="quest"), classroom, 'Zoë’s "Quest" \\ 🐉')
    for field in WorldNumbers._meta.fields:
        if type(value := getattr(world, field.name)) is int and value == field.default:
            setattr(world, field.name, value - 1 if value else 1)
    world.step_limit, world.question_every, world.start_health = 40, 1, 200
    world.save()
    world.scenes.first().delete()
    world.creatures.filter(kind="foe").first().delete()
    for rows in (world.items, world.creatures, world.scenes):
        rows.filter(pk__in=list(rows.values_list("pk", flat=True))[2::7]).update(retired=True)
    gear = dict.fromkeys(("health", "mana", "strength", "dexterity", "intellect", "armour"), -1)
    twins = [ItemFactory(world=world, name=name, price=0, **gear) for name in ("Zither", "Axe")]
    noughts = dict.fromkeys(("power", "armour", "score", "experience", "gold", "drop_chance"), 0)
    CreatureFactory(world=world, name="Aardvark", hp=3, drop=twins[1], **noughts)
    SceneFactory(world=world, name="A “quiet” spot", description="C:\\new 'and' \"old\"")
    topics = [
        TopicFactory(world=world, name=name, exact_accents=name != "Art", exact_capitals=name == "Chance")
        for name in ("Zoology", "Chance", "Art")
    ]
    topics.append(TopicFactory(world=world, name="Last year", retired=True))
    TopicFactory(world=world, name="Empty")
    TopicFactory(world=world, name="Fractions", generator="fractions", lowest_level=2, highest_level=3)
    world.topics.filter(generator="times").update(retired=True)
    kinds = [
        {"right": "yes␤indeed\nYes!", "wrong": 'no\n\\(x\\)\n"never"', "explanation": AWKWARD, "fixed_letter": "bd"},
        {"right": "12", "kind": "typed", "replies": "21 => The other way␤round."},
        {"right": "9.81", "tolerance": "0.1", "unit": "m/s²"},
    ]
    for number in range(24):
        values = kinds[number % 3] | {"retired": number % 11 == 5}
        QuestionFactory(topic=topics[-number % 4], text=f"{99 - number} {AWKWARD}", **values)
    for model in (Item, Creature, Topic):
        for row in model.objects.filter(world=world).reverse()[:8]:
            row.save()  # PostgreSQL moves a row that is written
    return world


def carried_values(world):
    """Straight from the database, and not through `dump`."""
    found = {}
    for model, fields in FIELDS.items():
        rows = model.objects.filter(**{"pk" if model is World else "world": world.pk}).order_by("pk")
        for name, field in fields.items():
            found[model.__name__, name] = list(rows.values_list(f"{name}__name" if field.is_relation else name))
    return found
