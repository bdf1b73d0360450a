"""Nothing that a person reads is left unmarked: in the source, and on pages walked in the pseudo-language."""

import ast
import random
import re

import pytest

from game.models import Account, Raid, World
from tests.factories import AccountFactory, AnswerFactory, QuestionFactory
from tests.i18n import unmarked
from tests.visitors import TestVisitor
from tests.web.routes import SecretClass, routes

# What the tests' teachers and pupils typed, and names that are the same in any language.
THEIR_OWN = re.compile(
    r"Sekrit(\?| (Class|Co-teacher|Pupil|Name|Hero|Topic|Tale|edit|answer))|Lead Teacher|yes indeed"
    r"|Chalk & Dagger|CSV|XLSX|Excel|UTC|English|Español|Français|Deutsch|\\frac|https?://\S+"
)
NOT_READ = "script, style, code, [translate=no], textarea, img[src*='/admin/img/']"  # Django's icons have English alts
MESSAGES = "lost|stale|busy|failed|label|filter-title|no-|reading|sending|stop|storing|too-large|usual-help|listen"
FOR_SCRIPTS = re.compile(rf"data-(?!{MESSAGES}).*|href|action|name|max|min|d|points|c?[xy]\d?|width|height")
FRESH_EACH_TIME = ("csrfmiddlewaretoken", "ticket", "name", "order")
SHOWN_AS_THEY_ARE = ("Sekrit Hero", "Sekrit Pupil")


def plain_words(page):
    tree = page.tree.clone()
    for element in reversed(tree.css(NOT_READ)):
        element.decompose()
    texts = [node.text_content for node in tree.root.traverse(include_text=True) if node.tag == "-text"]
    texts += [each.attributes[name] for name in unmarked.READ_OUT for each in tree.css(f"[{name}]")]
    texts += [each.attributes["value"] for each in tree.css("input[type=submit]")]
    return {" ".join(text.split()) for text in texts if text and re.search("[A-Za-z]{2}", THEIR_OWN.sub("", text))}


def unprotected(page, names):
    if page.url.endswith("/history/"):  # Django's own page
        return set()
    tree = page.tree.clone()
    for element in reversed(tree.css("head, [translate=no]")):
        element.decompose()
    return {f"{name} can be translated" for name in names if name in tree.root.text()}


def for_scripts(page):
    return {
        (name, value)
        for element in page.all("main *, #content *")
        for name, value in element.items()
        if FOR_SCRIPTS.fullmatch(name)
        or (name == "value" and element.get("type") != "submit" and element.get("name") not in FRESH_EACH_TIME)
    }


class Walker(TestVisitor):
    """Notes what is wrong on each page that it meets."""

    def __init__(self, account, names=SHOWN_AS_THEY_ARE):
        super().__init__(account, HTTP_ACCEPT_LANGUAGE="xx")
        self.names, self.faults, self.pages = names, {}, 0

    def _follow(self, url, response):
        page = super()._follow(url, response)
        if page.headers.get("Content-Type", "").startswith("text/html") and page.content:
            self.pages += 1
            for fault in plain_words(page) | unprotected(page, self.names):
                self.faults.setdefault(fault, url)
        return page


@pytest.fixture
def secret(worlds, small_previews):
    secret = SecretClass()
    AnswerFactory(player=secret.run, question=secret.rows["question"], given="yes indeed")
    return secret


def test_no_template_holds_unmarked_words():
    assert unmarked.in_templates() == []


@pytest.mark.slow
def test_no_code_holds_unmarked_sentences():
    assert sorted(set(unmarked.in_code())) == []


@pytest.mark.parametrize(
    "template",
    [
        "<p>Hello</p>",
        '<nav aria-label="Site">',
        '{% include "a.html" with label="Go on" %}',
        '{{ _("Yes") if sure else "Not yet" }}',
        "{{ count }} run{{ count|pluralize }}",
    ],
)
def test_unmarked_words_in_a_template_are_found(template):
    assert list(unmarked.in_template(template))


@pytest.mark.parametrize("code", ['say("Not now.")', 'say(f"{count} are left.")', '_(f"Hit {foe} again")'])
def test_unmarked_words_in_code_are_found(code):
    assert list(unmarked.in_python(ast.parse(code)))


@pytest.mark.slow
@pytest.mark.parametrize("who", ["nobody", "pupil", "teacher", "owner"])
def test_every_route_in_the_pseudo_language(pseudo, secret, who):
    """Each is posted to as well, with nothing filled in, for its messages."""
    account = (
        AccountFactory(username="Sekrit Name", is_superuser=True) if who == "owner" else getattr(secret, who, None)
    )
    walker = Walker(account, (*SHOWN_AS_THEY_ARE, secret.classroom.code))
    is_teacher = who in ("teacher", "owner")
    urls = [secret.address(route) for route in routes() if is_teacher or not route.startswith(("admin", "teach"))]
    for url in urls:
        walker.get(url)
    Raid.objects.update(ending="won")
    for url in urls:
        if not re.search("logout|delete|remove|lead", url):
            walker.post(url)
    assert walker.pages > 40
    assert walker.faults == {}


@pytest.mark.slow
@pytest.mark.parametrize("world", ["quest", "adventure"])
def test_a_whole_run_in_the_pseudo_language(pseudo, worlds, world):
    walker, chooser = Walker(AccountFactory(username="Sekrit Pupil")), random.Random(1)
    QuestionFactory(topic__world=worlds[world], topic__name="Sekrit Topic", text="Sekrit?")
    World.objects.update(step_limit=16, start_health=200)
    page = walker.start(world, name="Sekrit Hero")
    while not page.ended:
        choices = [each for each in page.choices if each not in ("quit", "buy", "sell", "inventory", "item", "status")]
        page = page.choose(chooser.choice(choices), answer="12")
    for below in ("status", "inventory", "collection", "journal", "dice", "rules"):
        page.go_to(below)
    for url in ("/", "/me/", "/accounts/", "/leaderboard/", *(f"/worlds/{slug}/rules/" for slug in worlds)):
        walker.get(url)
    assert walker.pages > 50
    assert walker.faults == {}


@pytest.mark.slow
@pytest.mark.parametrize("who", ["pupil", "teacher"])
def test_downloads_and_all_that_scripts_read_are_the_same_in_german(secret, who):
    viewer, differing, files = TestVisitor(getattr(secret, who)), [], 0
    urls = [secret.address(route) for route in routes() if who == "teacher" or route.startswith(("runs", "worlds"))]
    for url in (url for url in urls if not re.search("transcript|jsi18n|data.zip", url)):  # these are for reading
        Account.objects.update(language="")
        english, german = (viewer.get(url, {"Accept-Language": code}) for code in ("en", "de"))
        if "Content-Disposition" in english.headers:
            files += 1
            differing += [url] if english.content != german.content else []
        else:
            differing += [(url, *pair) for pair in for_scripts(german) - for_scripts(english)]
    assert files
    assert differing == []
