"""People at browsers without JavaScript. They read pages and send the forms that are really on them."""

import re
from copy import copy
from functools import cached_property
from urllib.parse import urljoin, urlsplit

import requests
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from game.models import Player
from tests.factories import PASSWORD

IN_PAGE = {"HX-Request": "true"}
# Always open, and sure to end a run in the end.
HEADLONG = ["continue", "attack", "fight", "run", "descend", "search", "north"]


def words_of(element):
    return " ".join(element.text(separator=" ").split())


def attributes_of(element):
    return {name: value or "" for name, value in element.attributes.items()}


class Page:
    def __init__(self, visitor, url, response):
        self.visitor, self.url = visitor, url
        self.status, self.headers = response.status_code, response.headers
        self.content = response.getvalue() if getattr(response, "streaming", False) else response.content

    @cached_property
    def html(self):
        is_binary = self.headers.get("Content-Type", "").startswith(("image/", "application/zip"))
        return "" if is_binary else self.content.decode()

    @cached_property
    def tree(self):
        return LexborHTMLParser(self.html)

    @cached_property
    def text(self):
        return words_of(self.tree.root)

    def in_tab_of(self, visitor):
        """A copy for another thread. It is parsed afresh, since two threads that search one tree can crash Python."""
        tab = copy(self)
        tab.visitor, tab.tree = visitor, LexborHTMLParser(self.html)
        return tab

    def all(self, selector):
        """The attributes of each element that matches."""
        return [attributes_of(each) for each in self.tree.css(selector)]

    def one(self, selector):
        return attributes_of(self.tree.css_first(selector))

    def texts(self, selector):
        return [words_of(each) for each in self.tree.css(selector)]

    def values(self, attribute):
        return [each[attribute] for each in self.all(f"[{attribute}]")]

    def stat(self, name):
        return int(self.one(f"[data-stat={name}]")["data-value"])

    @property
    def notice(self):
        return " ".join(self.texts("[data-notice]"))

    @property
    def errors(self):
        return " ".join(self.texts(".errorlist, [data-errors]"))

    @property
    def menu(self):
        return next(iter(self.values("data-menu")), None)

    @property
    def ended(self):
        return next(iter(self.values("data-ended")), None)

    @property
    def turn(self):
        return int(self.one("[name=turn]")["value"])

    @property
    def choices(self):
        return [each["value"] for each in self.all("[data-menu] button:not([aria-disabled])")]

    def form(self, selector="main form[method=post]"):
        """Its address, and the fields that a browser would send."""
        form = self.tree.css_first(selector)
        assert form is not None, f"no {selector} in: {self.text[:600]}"
        fields = {}
        for element in form.css(":is(input, select, textarea)[name]"):
            control = attributes_of(element)
            kind, value = control.get("type"), control.get("value", "")
            if element.tag == "select":
                option = element.css_first("option[selected]") or element.css_first("option")
                value = attributes_of(option)["value"] if option else ""
            elif element.tag == "textarea":
                value = element.text()
            elif kind in ("submit", "file") or (kind in ("checkbox", "radio") and "checked" not in control):
                continue
            elif kind == "checkbox":
                value = value or "on"
            fields.setdefault(control["name"], []).append(value)
        return urljoin(self.url, attributes_of(form).get("action", "")), fields

    def submit(self, selector="main form[method=post]", /, *, headers=None, **changes):
        """A change to None leaves that field out, as unticking a box does."""
        url, fields = self.form(selector)
        return self.visitor.post(url, {k: v for k, v in (fields | changes).items() if v is not None}, headers)

    def choose(self, choice, **options):
        return self.submit("form[data-menu]", choice=choice, **options)

    def type(self, text):
        return self.submit("form.typed", choice=text)

    def item(self, name, **changes):
        selector = f'form[data-item="{name}"]'
        return self.submit(selector, **{"choice": self.one(f"{selector} button")["value"], **changes})

    def play_on(self, **options):
        choice = next(filter(self.choices.__contains__, HEADLONG), None)
        assert choice, f"no way on at {self.url} ({self.status}): {self.text[:600]}"
        return self.choose(choice, **options)

    def href(self, text):
        return next(each.attributes["href"] for each in self.tree.css("a") if text in words_of(each))

    def go_to(self, below):
        """Another page of this run, by its address."""
        return self.visitor.get(re.match(r"/runs/\d+/", self.url)[0] + f"{below}/")

    def link(self, text):
        return self.visitor.get(urljoin(self.url, self.href(text)))


class Visitor:
    def get(self, url, headers=None):
        return self._follow(url, self.send("GET", url, None, headers or {}))

    def post(self, url, fields=None, headers=None):
        """A file is given as a (name, bytes) pair."""
        return self._follow(url, self.send("POST", url, fields or {}, headers or {}))

    def _follow(self, url, response):
        if response.status_code not in (301, 302):
            return Page(self, url, response)
        onward = urlsplit(urljoin(url, response.headers["Location"]))
        return self.get(onward._replace(scheme="", netloc="").geturl())

    def sign_up(self, name, password=PASSWORD, url="/accounts/signup/"):
        return self.get(url).submit(username=name, password1=password, password2=password)

    def log_in(self, name, password=PASSWORD):
        return self.get("/accounts/login/").submit(username=name, password=password)

    def log_out(self):
        return self.get("/").submit("header form")

    def start(self, world, **fields):
        return self.get(f"/worlds/{getattr(world, 'slug', world)}/").submit(**fields)


class TestVisitor(Visitor):
    """Talks to Django in this process, with CSRF checks on."""

    __test__ = False

    def __init__(self, account=None, **environ):
        self.account = account
        self.client = Client(enforce_csrf_checks=True, **{"SERVER_NAME": "127.0.0.1", **environ})
        if account:
            self.client.force_login(account)

    def send(self, method, url, fields, headers):
        if method == "GET":
            return self.client.get(url, headers=headers)
        fields = {k: SimpleUploadedFile(*v) if isinstance(v, tuple) else v for k, v in fields.items()}
        if "csrfmiddlewaretoken" not in fields:  # a hand-made post, from somebody who knows their own token
            if "csrftoken" not in self.client.cookies:
                self.client.cookies["csrftoken"] = "t" * 32
            fields["csrfmiddlewaretoken"] = self.client.cookies["csrftoken"].value
        return self.client.post(url, fields, headers=headers)

    @property
    def run(self):
        """The latest one, as stored."""
        return Player.objects.filter(account=self.account).latest("pk")


class HttpVisitor(Visitor):
    """Talks to a real server over a real connection."""

    def __init__(self, base_url, **headers):
        self.base_url = base_url
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers.update(headers)

    def send(self, method, url, fields, headers):
        files = {name: value for name, value in (fields or {}).items() if isinstance(value, tuple)}
        data = {name: value for name, value in (fields or {}).items() if name not in files}
        return self.session.request(
            method, self.base_url + url, data=data, files=files, headers=headers, allow_redirects=False, timeout=60
        )
