import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from game.templatetags.formatting import with_maths
from game.words.maths import ATTRIBUTES, TAGS


def drawn(text):
    return LexborHTMLParser(f"<p>{with_maths(text)}</p>").css_first(".as-typed")


@pytest.mark.parametrize("marks", [r"\( \)", "$$ $$", r"\[ \]"])
def test_maths_is_drawn(marks):
    opening, closing = marks.split()
    page = drawn(rf"Is {opening}\frac{{1}}{{2}} < x^2{closing} <b>?")
    assert [each.text() for each in page.css("mfrac mn, mo, msup")] == ["1", "2", "<", "x2"]
    assert page.text() == "Is 12<x2 <b>?"


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5, or $6 with tax.",
        r"\(\frac{1\)",
        r"\(x",
        r"\(\def\a{\a\a}\a\)",
        r"\(\newcommand{\a}{b}\a\)",
        "\\(" + "{" * 1900 + "\\)",
    ],
)
def test_money_and_what_cannot_be_drawn_stay_as_typed(text):
    assert drawn(text).text() == text


def test_nothing_inside_maths_is_lost():
    assert drawn(r"\(25% + 1\)").text() == "25%+1"
    assert drawn(r"\(\text{<script>a&b</script>}\)").text() == "<script>a&b</script>"


PIECES = r"""\text{ \href{ \style{ \class{ \color{ \hspace{ \rule{ \unicode{ \frac \sqrt \left( \right)
    \begin{matrix} \end{matrix} \hbox{ \raise \verb } }
    { & \\ ^ _ $ x 9999em javascript:x <img/src=x/onerror=x> </math> &lt;b&gt; " """


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=10))
def test_latex_reaches_the_page_as_plain_mathml_or_text(pieces):
    latex = "".join(pieces)
    page = drawn(rf"\({latex}{'}' * (latex.count('{') - latex.count('}'))}\)")
    for element in page.css(".as-typed *"):
        assert element.tag in TAGS.split()
        assert set(element.attributes) <= {*ATTRIBUTES.split(), "width", "linethickness"}
        assert "9999" not in str(element.attributes.get("width"))
