"""A run in Spanish, French and German."""

import re
from urllib.parse import urljoin

import pytest
from django.utils import translation
from django.utils.translation import gettext, pgettext

from game import languages
from game.dice import QuickDice
from game.i18n import formats
from game.models import Account, Classroom, Creature, Item, Player, World
from game.questions.generators import GENERATORS, asked_by
from game.questions.kinds import mark
from game.roles import ROLES
from game.templatetags.jinja import jinja_macro
from game.text import loose
from game.words.amounts import change
from game.words.narration import line, passage
from game.words.status import Stat
from game.words.sums import in_words
from game.words.vocabulary import WORDS
from tests.factories import AccountFactory, QuestionFactory, plan
from tests.rules.table import built_in
from tests.rules.test_properties import states
from tests.visitors import TestVisitor

pytestmark = pytest.mark.usefixtures("worlds")
in_each_language = pytest.mark.parametrize("code", ["es", "fr", "de"])


def said(code, text, context=None):
    with translation.override(code):
        translated = pgettext(context, text) if context else gettext(text)
    assert translated != text
    return translated


def player_in(code):
    return TestVisitor(AccountFactory(language=code))


@in_each_language
def test_switching_in_mid_run_loses_nothing_and_the_journal_follows(player, code):
    page = player.start("town").go_to("buy").item("Saucepan").go_to("inventory")
    page = player.get(player.run.get_absolute_url()).choose("descend")
    before = list(Player.objects.values())
    switched = page.submit("form.languages", language=code)
    assert list(Player.objects.values()) == before
    assert (switched.url, switched.turn, switched.choices) == (page.url, page.turn, page.choices)
    assert switched.texts("#scene-title") == [said(code, player.run.foe["name"], "creature")]
    for record in (switched.go_to("journal").text, player.get(page.url + "transcript.txt").html):
        assert " ".join(said(code, "Saucepan", "item").split()) in " ".join(record.split())
        assert "Saucepan" not in record
    assert page.choose("attack").turn == page.turn + 1  # the tab that is still in English


def test_earlier_turns_follow_a_switch(player):
    page = player.start("adventure").choose("descend")
    (english,), (german,) = (each.texts(".log p") for each in (page, page.submit("form.languages", language="de")))
    assert german != english


@pytest.mark.slow
@pytest.mark.parametrize("below", ["", "buy/", "../../worlds/adventure/leaderboard/"])
def test_nothing_drawn_in_one_language_is_shown_in_another(player, pseudo, below):
    url = urljoin(player.start("adventure").url, below)
    selector = ".tabs a, .health .name, .counters dt, .choices .label, .scene h1, .ware button, .board .quiet"
    english = player.get(url).texts(selector)
    disguised = player.get(url, {"Accept-Language": "xx"}).texts(selector)
    assert english
    assert [text for text in disguised if text in english] == []
    assert player.get(url).texts(selector) == english


@pytest.mark.slow
@in_each_language
def test_a_typed_choice_works_by_its_translated_name_its_english_name_and_its_key(code):
    player = player_in(code)
    World.objects.update(ambush_chance=0)
    page = player.start("road")
    for typed in (said(code, "West").upper(), "West", "w"):
        page = page.type(typed)
        assert player.run.turns.latest("number").choice == "west"
    assert page.turn == 3
    World.objects.update(ambush_chance=100)
    assert page.type("n").type("Slash with Sword").menu == "battle"
    assert player.get(page.url).type(loose(said(code, "Quit"))).menu == "quit"


@pytest.mark.slow
@in_each_language
def test_items_roles_and_companions_are_known_by_both_names(code):
    player = player_in(code)
    player.start("adventure", role=said(code, "Thief"), starter=said(code, "Bramblebun", "creature"))
    assert (player.run.role, player.run.companion.name) == ("thief", "Bramblebun")
    shop = player.get(player.run.get_absolute_url() + "buy/")
    shop.type(loose(said(code, "Grandma’s Stew", "item"))).type("grandma's stew")
    assert list(player.run.inventory.values_list("item__name", "quantity")) == [("Grandma’s Stew", 2)]


@in_each_language
def test_no_two_choices_of_a_menu_have_one_name(code):
    with translation.override(code):
        menus = [[loose(gettext(label)) for label in words.labels.values()] for words in WORDS.values()]
        main = [*WORDS["main"].labels.values(), "North", "South", "East", "West", "Descend", "Search", "Potion"]
        menus.append([loose(gettext(label)) for label in main])
        moves = [loose(gettext(role.special_move)) for role in ROLES.values()]
    assert [names for names in menus if len({*names, *moves}) < len(names) + len(moves)] == []


def test_a_teachers_own_item_wins_a_name_that_a_built_in_one_has_in_translation():
    player, name = player_in("de"), said("de", "Saucepan", "item")
    own = Item.objects.create(world=World.objects.get(slug="town"), name=name, kind="helm", price=1)
    player.start("town").go_to("buy").type(name)
    assert player.run.inventory.get().item == own


def test_a_teachers_own_text_is_never_translated(class_world, new_pupil):
    Item.objects.create(world=class_world, name="Attack", description="Health", kind="helm", price=1)
    class_world.items.filter(name="Saucepan").update(description="Mine")
    QuestionFactory(topic__world=class_world, topic__name="Fractions", text="Buy", right="Sell", wrong="Flee")
    World.objects.filter(pk=class_world.pk).update(question_every=1, ambush_chance=0)
    page = new_pupil(language="de").start(class_world)
    shop = page.go_to("buy")
    assert shop.texts('[data-item="Attack"] h3, [data-item="Attack"] .line') == ["16. Attack", "Health"]
    assert shop.texts('[data-item="Saucepan"] .line') == ["Mine"]
    question = page.choose("north")
    assert sorted(question.texts(".own-words, .asker .quiet")) == ["Buy", "Flee", "Fractions", "Sell"]
    assert question.choose(said("de", "I don’t know")).menu == "review"


@in_each_language
def test_a_foe_has_its_own_languages_article_and_a_teachers_has_none(code):
    def told(foe):
        with translation.override(code):
            return line({"type": "ambushed", "direction": "north", "foe": foe}).text.casefold()

    assert said(code, "a bandit", "creature").casefold() in told("bandit")
    assert re.search(r"[!:]\s+owlbear", told("owlbear"))
    assert "An owlbear" in line({"type": "ambushed", "direction": "north", "foe": "owlbear"}).text


@pytest.mark.slow
@in_each_language
@pytest.mark.parametrize("world", ["adventure", "quest"])
def test_every_turn_of_many_runs_can_be_told(code, world):
    turns = [list(run.events) for seed in range(6) for run in states(built_in(world), "random", seed, 150)]
    english = {each.text for events in turns for each in passage(events, {}).lines}
    with translation.override(code):
        translated = {each.text for events in turns for each in passage(events, {}).lines}
    assert len(translated) > 60
    assert english & translated == set()


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["12,345", "0.25", "−1,000", "40%", "99.75%"]),
        ("de", ["12.345", "0,25", "−1.000", "40\xa0%", "99,75\xa0%"]),
        ("fr", ["12\xa0345", "0,25", "−1\xa0000", "40\xa0%", "99,75\xa0%"]),
    ],
)
def test_numbers_follow_the_language(code, expected):
    with translation.override(code):
        figures = formats.number(12345), formats.number(0.25), formats.signed(-1000)
        assert [*figures, formats.percent(40), formats.percent(99.75, None)] == expected


def test_figures_for_scripts_and_forms_do_not():
    shop = player_in("de").start("town").go_to("buy")
    assert (shop.stat("gold"), shop.texts("[data-stat=gold]")) == (10000, ["10.000"])
    dagger = '[data-item="The Actual Dagger"]'
    assert (shop.one(f"{dagger} [name=price]")["value"], shop.texts(f"{dagger} .price")[0][:5]) == ("5200", "5.200")


def test_plurals_are_each_languages_own():
    def is_singular(code, amount):
        with translation.override(code):
            return change("sparks", amount).split()[1:] == change("sparks", 1).split()[1:]

    assert [is_singular(code, 0) for code in ("en", "es", "de", "fr")] == [False, False, False, True]
    assert not any(is_singular(code, -2) for code in languages.codes())


@pytest.mark.slow
@in_each_language
def test_generated_questions_are_translated_with_their_working_and_take_the_answer_that_they_show(code):
    for key, generator in GENERATORS.items():
        for level, seed in ((level, seed) for level in range(1, len(generator.levels) + 1) for seed in range(12)):
            asked = generator.ask(level, QuickDice(f"{key}{seed}"), {"ambush": 35})
            with translation.override(code):
                shown = in_words(asked)
            english = in_words(asked)
            assert shown.text != english.text
            assert shown.explanation != english.explanation
            assert not re.search(r"\d\.\d", shown.text + shown.explanation)
            assert mark(asked, shown.right[0])


@pytest.mark.slow
def test_a_generated_question_has_one_prompt_for_scripts(new_pupil, class_world):
    plan(class_world, "chance")
    World.objects.filter(pk=class_world.pk).update(question_every=1, ambush_chance=0)
    pupil = new_pupil(language="fr")
    page = pupil.start(class_world).choose("north")
    recipe = pupil.run.interruptions[-1]["notes"]["asked"]["recipe"]
    assert page.values("data-question") == [in_words(asked_by(recipe, 1)).text] != page.texts("#prompt")


def test_a_name_suggested_in_one_language_is_accepted_in_another(new_pupil, class_world):
    Classroom.objects.update(generated_names=True)
    pupil = new_pupil(language="es")
    form = pupil.get(class_world.get_absolute_url())
    Account.objects.update(language="en")
    assert form.submit(name="Pip Real").errors
    assert form.submit().menu == "main"
    assert [pupil.run.name] == form.form()[1]["name"]


def test_a_second_copy_of_a_world_is_translated_too():
    with translation.override("de"):
        assert World(name="The Quest 2").shown_name == said("de", "The Quest", "world") + " 2"
        assert [World(name=name).shown_name for name in ("7", "Attack 2")] == ["7", "Attack 2"]
        assert Creature(name="Saucepan").shown_name == "Saucepan"


def test_words_said_under_djangos_own_override_are_not_served_in_english_afterwards():
    bar = Stat("health", 5, 10)

    def said():
        return bar.label(), jinja_macro("play/macros/stage.jinja", "strip", [bar], [])

    with translation.override("de"):
        german = said()
    assert all("Health" not in each for each in german)
    assert all("Health" in each for each in said())
