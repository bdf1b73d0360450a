"""Every test also holds the real templates' frames against Django: see `frames_are_faithful`."""

from types import SimpleNamespace as Thing

import pytest
from django.template.loader import get_template, render_to_string
from django.utils.safestring import SafeString
from hypothesis import given
from hypothesis import strategies as st

from game import frames, languages

TEMPLATES = {
    "list": (
        "{% if title %}<h1>{{ title }}</h1>{% elif rows|length == 2 %}pair{% endif %}"
        "{% for row in rows %}{% include 'row' %}{% empty %}none{% endfor %}{{ rows.0.name }}"
    ),
    "row": '<p id="{{ forloop.counter }}">{% if row.name == "a" %}A{% else %}{{ row.name }}{% endif %}{{ row.size }}',
    "greeting": '{% translate "Play" %} {{ name }}',
    "figure": "{{ gold|number }}",
}
NAMES = st.sampled_from(["", "a", "<b>&'\"", SafeString("<i>"), "\x000\x00", "{{ title }}", "%s"])


@pytest.fixture(autouse=True)
def renderings(settings, monkeypatch):
    """Gives the names of the templates that Django has had to render."""
    (engine,) = settings.TEMPLATES
    loaders = [("django.template.loaders.locmem.Loader", TEMPLATES)]
    settings.TEMPLATES = [engine | {"OPTIONS": engine["OPTIONS"] | {"loaders": loaders}}]
    rendered = []

    def noted(name, values):
        rendered.append(name)
        return render_to_string(name, values)

    monkeypatch.setattr(frames, "render_to_string", noted)
    monkeypatch.setattr(frames, "_starts", {})
    return rendered


@pytest.mark.slow
def test_a_frame_gives_what_django_does():
    @given(NAMES, st.lists(st.builds(Thing, name=NAMES, size=st.integers(-5, 5000)), min_size=1, max_size=3))
    def check(title, rows):
        values = {"title": title, "rows": rows}
        assert frames.from_frame("list", values) == get_template("list").render(values)

    check()


def test_django_renders_each_way_through_a_template_once(renderings):
    def draw(title, *names):
        frames.from_frame("list", {"title": title, "rows": [Thing(name=name, size=1) for name in names]})
        return len(renderings)

    assert [draw("One", "x"), draw("Two", "y"), draw("", "y"), draw("Two", "a"), draw("Three", "z")] == [1, 1, 2, 3, 3]


def test_each_language_has_its_own_frames():
    said = languages.in_every_language(lambda: frames.from_frame("greeting", {"name": "Pip"}))
    assert said[0] == "Play Pip"
    assert len(set(said)) == len(said)


def test_a_deferred_filter_is_applied_to_each_drawings_own_value(renderings):
    assert [frames.from_frame("figure", {"gold": gold}) for gold in (5, 12000)] == ["5", "12,000"]
    assert renderings == ["figure"]
