"""The pages around the game: joining, rules, boards, charts and what a class has learnt."""

import io
import re

import pytest
from django.utils import translation
from django.utils.translation import gettext
from openpyxl import load_workbook

from game.achievements.badges import BADGES, PORTRAIT_NAMES
from game.achievements.remembering import run_summary_of
from game.models import Account, Answer, Classroom, Roll, World
from game.play import charts
from game.play.dice_report import luck_line
from game.roles import ROLES
from game.turns.catalogues import catalogue_of
from tests.factories import CreatureFactory, PlayerFactory, plan

PSEUDO, GERMAN = {"Accept-Language": "xx"}, {"Accept-Language": "de"}
A_SUM = {"form": "add", "a": 3, "b": 4, "answer": 7}


@pytest.fixture
def german(settings):
    settings.LANGUAGES = list({**dict(settings.LANGUAGES), "de": "Deutsch"}.items())


@pytest.fixture
def class_in_pseudo(classroom, pseudo):
    Classroom.objects.filter(pk=classroom.pk).update(language="xx")


@pytest.fixture
def missed_sum(class_world, pupil):
    """A pupil has given 7,5 five times to one generated question."""
    topic = plan(class_world, "adding")
    run = PlayerFactory(account=pupil.account, world=class_world)
    whose = {"account": pupil.account, "world": class_world, "player": run}
    asked = {"topic_id": topic.pk, "topic": topic.name, "recipe": A_SUM, "level": 1}
    return Answer.objects.bulk_create(Answer(**whose, **asked, given="7,5", right=False) for _ in range(5))[-1]


def roll_many(run):
    Roll.objects.bulk_create(
        Roll(player=run, turn=1, kind="run", encounter=1, odds=62.5, hit=at % 2) for at in range(1200)
    )


def test_a_join_page_is_in_the_language_of_its_class(classroom, class_in_pseudo, pseudo, visitor, player):
    assert pseudo("Sign up and join") in visitor.get(f"/join/{classroom.code}/").text
    page = player.get(f"/join/{classroom.code}/")
    assert page.texts("#sign-up button") == [pseudo("Join")]
    assert f"{pseudo('Welcome to')} {classroom.name}!" in page.submit().text


def test_a_choice_of_language_outranks_the_join_pages(classroom, class_in_pseudo, visitor):
    visitor.post("/language/", {"language": "en"})
    assert "Sign up and join" in visitor.get(f"/join/{classroom.code}/").text


def test_a_join_page_with_errors_names_the_language_that_it_is_in(classroom, class_in_pseudo, pseudo, visitor):
    page = visitor.get(f"/join/{classroom.code}/").submit()
    assert pseudo("Choose an account name.") in page.errors
    assert page.headers["Content-Language"] == "xx"


def test_a_dice_report_follows_its_class_for_a_pupil_and_not_for_the_teacher(
    classroom, class_in_pseudo, german, pupil, teacher
):
    later = Classroom.objects.create(name="Later", teacher=classroom.teacher, language="de")
    later.memberships.create(account=pupil.account)
    address = f"/classes/{classroom.pk}/dice/"
    assert pupil.get("/").one("html")["lang"] == "de"
    assert pupil.get(address).one("html")["lang"] == "xx"
    assert teacher.get(address).one("html")["lang"] == "en"


def test_the_account_page_shows_the_language_and_leads_to_the_switch(player, german):
    assert player.get("/accounts/").texts("[data-language] b") == ["English"]
    player.get("/accounts/").link("Change the language").submit(language="de")
    assert player.get("/accounts/").texts("[data-language] b") == ["Deutsch"]


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["adventure", "quest"])
def test_the_rules_and_the_start_page_show_translated_content(worlds, player, pseudo, slug):
    world = worlds[slug]
    rules, start = (player.get(f"/worlds/{slug}/{below}", PSEUDO) for below in ("rules/", ""))
    assert rules.texts("h1") == start.texts("h1") == [pseudo(world.name)]
    assert pseudo(world.description) in start.text
    assert pseudo(world.creatures.filter(kind="monster").earliest("level").name) in rules.text


def test_a_roles_rule_is_translated_even_with_a_per_cent_sign(worlds, visitor, pseudo):
    rule = ROLES["thief"].special_rule
    with translation.override("xx"):
        assert "%" in rule and gettext(rule) in visitor.get("/worlds/adventure/rules/", PSEUDO).text


def test_a_teachers_own_names_are_left_alone(class_world, pupil, pseudo):
    World.objects.filter(pk=class_world.pk).update(name="Leaderboard")
    CreatureFactory(world=class_world, kind="monster", level=1, name="Monster")
    page = pupil.get(f"/worlds/{class_world.slug}/rules/", PSEUDO)
    assert page.texts("h1") == ["Leaderboard"]
    assert "Monster" in page.texts("tbody th")


def test_each_reader_gets_a_boards_rows_in_their_own_language(worlds, visitor, pseudo, german):
    run = PlayerFactory(world=worlds["adventure"], name="Knight", score=12345)
    Account.objects.filter(pk=run.account_id).update(title="out_the_door")
    pages = [visitor.get("/worlds/adventure/leaderboard/", each) for each in ({}, PSEUDO, GERMAN, {})]
    assert ["the Keen" in pages[at].text for at in (0, 1, 3)] == [True, False, True]
    assert pseudo("the Keen") in pages[1].text
    assert pages[2].texts("tbody .number") == ["12.345"]
    for page in pages:
        assert page.texts("tbody [translate=no]") == ["Knight"]
        assert (page.values("data-rank"), page.values("data-score")) == (["1"], ["12345"])


def test_every_portrait_has_a_name():
    assert set(PORTRAIT_NAMES) == {badge.portrait for badge in BADGES.values() if badge.portrait}


@pytest.mark.slow
def test_a_chart_keeps_its_shape_and_translates_its_labels(player, german):
    run = PlayerFactory(account=player.account)
    roll_many(run)
    english, in_german = (player.get(f"/runs/{run.pk}/dice/", each) for each in ({}, GERMAN))
    assert english.all(".chart *") and english.all(".chart *") == in_german.all(".chart *")
    assert "1,200" in english.texts(".chart text") and "1.200" in in_german.texts(".chart text")
    assert re.search(r"62,5\s?%", in_german.text) and "62.5%" in english.text
    assert player.get(f"/runs/{run.pk}/dice.csv", GERMAN).content == player.get(f"/runs/{run.pk}/dice.csv").content


def test_a_histogram_keeps_its_shape_and_translates_its_labels(german):
    scores = {"Knight": [5, 1500, 9000]}
    with translation.override("de"):
        in_german = charts.histograms(scores)
    assert in_german["rows"] == charts.histograms(scores)["rows"]
    assert in_german["bands"][1] == "1.000–1.999"


def test_the_line_on_luck_is_translated_whole(db, pseudo):
    run = PlayerFactory()
    roll_many(run)
    english = luck_line(run.rolls.all())
    with translation.override("xx"):
        assert luck_line(run.rolls.all()).replace(",", "") == pseudo(english).replace(",", "")


@pytest.mark.slow
def test_the_learning_pages_translate_a_sum_and_keep_their_data(classroom, teacher, missed_sum, pseudo):
    home = f"/teach/classes/{classroom.pk}/learning/"
    for address in (home, f"{home}pupils/{missed_sum.account_id}/"):
        english, page = teacher.get(address), teacher.get(address, PSEUDO)
        assert pseudo("Adding and taking away") in page.text
        assert "Adding and taking away" in page.values("data-topic")
        for name in ("data-asked", "data-right", "data-missed"):
            assert sorted(page.values(name)) == sorted(english.values(name))
    page = teacher.get(home, PSEUDO)
    assert page.texts(".missed-text") == [pseudo("What is 3 + 4?")]
    assert page.texts(".given[translate=no]") == ["7,5"]


def test_a_pupils_sheet_has_dates_in_the_readers_language(classroom, teacher, missed_sum, german):
    address = f"/teach/classes/{classroom.pk}/learning/pupils/{missed_sum.account_id}/?until=2031-12-03"
    page = teacher.get(address, GERMAN)
    assert "Dez" in page.text
    assert page.one("[name=until]")["value"] == "2031-12-03"


def test_a_sum_that_was_missed_often_is_listed_once(missed_sum, pseudo):
    run = missed_sum.player
    run.memory = {"asked": 3}
    with translation.override("xx"):
        assert run_summary_of(run, catalogue_of(run.world)).to_revisit == [pseudo("What is 3 + 4?")]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["answers", "learning"])
def test_downloads_are_english_whoever_asks(classroom, teacher, missed_sum, pseudo, german, name):
    def download(ending, headers):
        page = teacher.get(f"/teach/classes/{classroom.pk}/{name}.{ending}", headers)
        content = page.content if ending == "csv" else list(load_workbook(io.BytesIO(page.content)).active.values)
        return page.headers["Content-Disposition"], content

    assert b"Adding and taking away" in download("csv", PSEUDO)[1]
    for ending in ("csv", "xlsx"):
        assert download(ending, PSEUDO) == download(ending, GERMAN) == download(ending, {})
