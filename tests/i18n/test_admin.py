"""The admin in another language, and what it stores whoever edits."""

import re
from string import Formatter

import pytest
from django.utils import translation

from game.library.planning import add_to_plans
from game.models import Account, ChangeSet, Creature, Item, Question, Topic
from game.models.summaries import SENTENCES, Summary, tell
from game.worlds.changes import Edit, commit
from game.worlds.describing import describe
from game.worlds.undo import undo as undo_directly
from tests.admin import conftest as admin_fixtures
from tests.admin.pages import address, bulk, edit, fresh, undo, upload
from tests.factories import QuestionFactory, TopicFactory
from tests.library import pages as library

sword, goose = admin_fixtures.sword, admin_fixtures.goose
ITEMS, CHANGES = "/admin/game/item/", "/admin/game/changeset/"
# The game's name, a time zone, LaTeX and the tests' account names.
NOT_OURS = {"Chalk", "Dagger", "UTC", "frac", "Account"}


@pytest.fixture(autouse=True)
def everybody_reads_the_pseudo_language(pseudo, teacher, owner):
    Account.objects.update(language="xx")


def plain_words(page):
    assert page.status == 200
    for element in page.tree.css("script, textarea, [translate=no], .languages"):
        element.remove()
    said = [page.tree.body.text(separator=" "), *page.values("aria-label"), *page.values("title")]
    said += [each["value"] for each in page.all("input[type=submit]")]
    return set(re.findall("[A-Za-z]{2,}", " ".join(said))) - NOT_OURS


def add_questions(world, topic_name, count):
    topic = TopicFactory(world=world, name=topic_name)
    for number in range(count):
        Question.objects.create(topic=topic, text=f"{number} + 1", right=str(number + 1))
    return topic


@pytest.mark.slow
def test_no_page_keeps_any_english(teacher, owner, class_world, classroom, sword, goose, small_previews):
    add_questions(class_world, "1+1", 2)
    rows = [sword, goose, class_world.scenes.first(), class_world]
    pages = [
        edit(teacher, goose, kind="boss", style="brute", level=2, retired="on", hp=7, drop=sword.pk),
        undo(teacher),
        edit(teacher, sword, kind="consumable"),
        edit(teacher, goose, power=1000, hp=5000, _preview="Preview"),
        edit(teacher, goose, kind="wild", _preview="Preview"),
        edit(teacher, class_world, step_limit=5, _preview="Preview"),
        bulk(teacher, "change_prices", [sword]),
        bulk(teacher, "delete_selected", [sword]),
        *map(teacher.get, ["/admin/", CHANGES, ITEMS + "upload/", ITEMS + "download/", address(sword, "delete")]),
        *(teacher.get(address(row)) for row in (*rows, *ChangeSet.objects.all())),
        *(teacher.get(f"/admin/game/{row._meta.model_name}/") for row in rows),
        *map(owner.get, [address(class_world), address(classroom), "/admin/game/classroom/", "/admin/game/account/"]),
        owner.get(address(teacher.account, "delete")),
    ]
    own_words = set(re.findall("[A-Za-z]+", classroom.name))
    assert {page.url: words for page in pages if (words := plain_words(page) - own_words)} == {}


@pytest.mark.slow
def test_no_page_of_the_library_or_the_class_keeps_any_english(teacher, owner, classroom, class_world, desk):
    topic, other = (add_questions(class_world, name, 12) for name in ("1+1", "2+2"))
    question, one = topic.questions.first(), f"?topic={topic.pk}"
    below = ["", "?q=1", "import/", "topics/new/", "changes/", "marks/", f"add/{one}", f"organise/{one}"]
    pages = [
        library.save_plan(library.plan_page(teacher, classroom), {"Chance": "later"}, days={"Chance": "2999-01-01"}),
        library.change_page(teacher),
        library.edit(teacher, question, right="7"),
        library.act(teacher, "moved", [question], to=other.pk),
        library.undo(teacher),
        library.share(teacher, topic),
        *(teacher.get(library.LIBRARY + each) for each in below),
        *(teacher.get(topic.get_absolute_url() + each) for each in ("delete/", f"questions/{question.pk}/try/")),
        *(teacher.get(desk + each) for each in ("results/", "game/", "settings/")),
        *map(owner.get, ["/teach/site/plan/", topic.get_absolute_url()]),
    ]
    allowed = {
        *re.findall("[A-Za-z]+", classroom.name),
        "Excel",
        "CSV",
        "Deutsch",
        "English",
        "Espa",
        "ol",
        "Fran",
        "ais",
    }
    assert {page.url: words for page in pages if (words := plain_words(page) - allowed)} == {}


@pytest.mark.slow
def test_names_of_people_are_kept_from_a_browsers_translation(owner, teacher, player):
    player.start("adventure")
    run = player.account.players.get()
    assert {run.name, player.account.username} <= set(owner.get("/admin/game/player/").texts("td bdi, th bdi"))
    assert owner.get(address(teacher.account)).texts("h2 [translate=no]") == [teacher.account.username]


@pytest.mark.slow
def test_a_form_keeps_the_stored_english_and_says_what_players_see(teacher, sword, pseudo):
    page = teacher.get(address(sword))
    assert page.one("[name=name]")["value"] == "Sword of Diligence"
    assert pseudo("Sword of Diligence") in page.texts(".field-name .help")[0]
    assert pseudo(sword.description) in page.texts(".field-description .help")[0]
    page.submit(price=1)
    assert (fresh(sword).name, fresh(sword).description) == (sword.name, sword.description)


@pytest.mark.slow
def test_a_teachers_own_name_is_shown_as_typed_with_no_note(teacher, sword):
    edit(teacher, sword, name="<b>Save</b>")
    page = teacher.get(address(sword))
    assert (page.texts("#content > h2"), page.texts(".field-name .help")) == (["<b>Save</b>"], [])
    assert "“<b>Save</b>”" in teacher.get(CHANGES).text


@pytest.mark.slow
def test_a_row_is_found_by_its_translated_name_and_by_its_english(teacher, sword, goose, monkeypatch):
    monkeypatch.setattr(
        "game.languages.translation.pgettext", lambda kind, text: "Épée du zèle" if text == sword.name else text
    )
    edit(teacher, sword, price=1)
    edit(teacher, goose, level=9)
    for query in ("zele+epee", "Diligence"):
        assert teacher.get(f"{ITEMS}?q={query}").texts(".field-name") == ["Épée du zèle"]
        assert len(teacher.get(f"{CHANGES}?q={query}").texts(".field-summary")) == 1
    assert teacher.get(f"{ITEMS}?q=epee+hat").texts(".field-name") == []


@pytest.mark.slow
def test_a_summary_is_stored_in_english_and_told_in_the_readers_language(teacher, sword, pseudo):
    assert pseudo("Edited “Sword of Diligence”") in edit(teacher, sword, price=1).text
    assert pseudo("Undid: Edited “Sword of Diligence”") in undo(teacher).text
    assert pseudo("Undid: Undid: Edited “Sword of Diligence”") in undo(teacher).text
    assert ChangeSet.objects.first().summary == "Undid: Undid: Edited “Sword of Diligence”"


@pytest.mark.slow
def test_each_kind_of_edit_stores_its_english(teacher, class_world, sword):
    swords = class_world.items.filter(kind="weapon")[:2]
    bulk(teacher, "change_prices", swords, percent="-12.5")
    upload(teacher, "name,price\nSword of Diligence,3").submit()
    first, second = (add_questions(class_world, name, 2) for name in "AB")
    library.save_plan(library.plan_page(teacher, class_world.classroom), {"Chance": "now"})
    library.act(teacher, "moved", [QuestionFactory(topic=first), QuestionFactory(topic=first)], to=second.pk)
    teacher.get(f"{first.get_absolute_url()}delete/").submit()
    assert [each.summary for each in ChangeSet.objects.order_by("pk")] == [
        "Changed prices by -12.5% for 2 items",
        "Imported items from “shop.csv”: 0 new, 1 changed, 0 unchanged",
        "Changed “Chance” in the plan",
        "Moved 2 questions to “B”",
        "Deleted “A” and 2 questions",
    ]


@pytest.mark.slow
def test_only_a_generated_topics_name_is_translated(teacher, classroom, class_world, pseudo):
    namesake = TopicFactory(world=class_world, name="Chance", state="off")
    for topic, name in ((namesake, "Chance"), (Topic.objects.get(generator="chance"), pseudo("Chance"))):
        add_to_plans([topic], [classroom.pk], "revisit", teacher.account)
        page = library.change_page(teacher)
        assert page.texts("h1") == [pseudo("Changed “{name}” in the plan").format(name=name)]
        assert page.texts(".told dt") == [f"{name} ({classroom.name})"]


def test_a_summary_from_an_older_release_is_shown_as_it_is(teacher, sword, pseudo):
    old = commit(sword.world_id, None, "Edited {something}", [Edit(sword, {"price": 1})])
    assert old.told is None
    assert pseudo("Undid: ") + "Edited {something}" in undo(teacher, old).text


def test_undos_of_undos_do_not_nest_without_end(teacher, sword, monkeypatch):
    monkeypatch.setattr("game.worlds.changes.LONGEST_TRANSLATABLE_SUMMARY", 25)
    made = [commit(sword.world_id, None, Summary("edited", name="A"), [Edit(sword, {"price": 1})])]
    for _time in range(3):
        made.append(undo_directly(made[-1], teacher.account).change_set)
    assert [bool(each.told) for each in made] == [True, True, True, False]
    assert made[-1].shown_summary == "Undid: Undid: Undid: Edited “A”"


def test_every_sentence_can_be_told():
    names = "name other change questions answer question world file topic summary tally classroom place"
    figures = dict.fromkeys(names.split(), 7)
    for key in SENTENCES:
        told = tell(Summary(key, count=2, **figures))
        assert told
        assert not any(field for _text, field, *_rest in Formatter().parse(told))


def test_a_choice_is_its_key_in_english_and_its_label_otherwise(pseudo):
    change = (Creature, {"kind": "foe", "hp": None}, {"kind": "boss", "hp": 1500}, {})
    assert list(map(str, describe(*change))) == ["kind foe → boss", "HP blank → 1500"]
    with translation.override("xx"):
        assert list(map(str, describe(*change))) == [pseudo("kind Road foe → Dungeon boss"), pseudo("HP blank → 1500")]


def test_a_sheets_preview_tells_old_and_new_values(teacher, sword, pseudo):
    page = upload(teacher, "name,price\nSword of Diligence,3")
    assert page.texts("[data-status=changed] td:last-child") == [pseudo(f"price {sword.price} → 3")]
    assert page.one("input.default")["value"] == pseudo("Confirm: 0 new, 1 changed, 0 unchanged")


def test_a_download_is_the_same_in_every_language(teacher, class_world):
    url = f"{ITEMS}download/?world={class_world.slug}&format=csv"
    disguised = teacher.get(url)
    Account.objects.update(language="en")
    english = teacher.get(url)
    assert disguised.content == english.content
    assert disguised.headers["Content-Disposition"] == english.headers["Content-Disposition"]


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["12,5", "12.5"])
def test_a_percentage_may_have_a_decimal_comma(teacher, sword, typed):
    Account.objects.update(language="de")
    Item.objects.filter(pk=sword.pk).update(price=1000)
    assert "+12,5" in bulk(teacher, "change_prices", [sword], percent=typed).text
    assert fresh(sword).price == 1125


@pytest.mark.slow
def test_warnings_from_the_studys_own_process_are_translated(teacher, goose, pseudo):
    page = edit(teacher, goose, kind="boss", level=1, _preview="Preview")
    assert pseudo("Nobody will ever meet Corridor Goose, at level 1") in page.text


@pytest.mark.slow
def test_the_fault_in_a_world_that_cannot_be_studied_is_translated(teacher, class_world, sword, pseudo):
    Item.objects.filter(pk=sword.pk).update(picture="1")
    assert pseudo("There is no picture called “1”.") in teacher.get(address(class_world, "balance")).text
