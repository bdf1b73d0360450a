import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from game.templatetags.formatting import with_maths
from game.text import MATHS, latex_of
from game.words.latex import CLASSES, COLOURS
from game.words.maths import ATTRIBUTES, TAGS, undrawn


def drawn(text):
    return LexborHTMLParser(f"<p>{with_maths(text)}</p>").css_first(".as-typed")


@pytest.mark.parametrize("marks", [r"\( \)", "$$ $$", "$ $", r"\[ \]"])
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


@pytest.mark.parametrize(
    "latex",
    [r"\frac{6}{8}", "x", "x = 5", "2x + 3", r"3 \times 4", "5", "-3", "ABC", "(1, 2)", "Na^+", "3 + 4 =", r"\$5"],
)
def test_single_dollars_hold_maths(latex):
    text = f"For $2, is ${latex}$ or (${latex}$) worth $3?"
    assert [latex_of(each) for each in MATHS.findall(text)] == [latex, latex]


@pytest.mark.parametrize(
    ("text", "shown"), [("H$_2$O", "H2O"), (r"5$\mu$m", "5μm"), ("the $n$th", "the nth"), ("求$x$的值", "求x的值")]
)
def test_single_dollars_may_touch_a_word(text, shown):
    assert drawn(text).text() == shown


NOT_MATHS = r"""A pen costs $2 and a pad $3. | $5-$10 | $3+$4 | 5$ et 6$ | US$5 or CA$7 | $1.50/$2 | $A$1 | $course$/top
    | $x = $y; | \$x\$ | \$x$ | $x\$ | 5 $ et 6 $ | 5 $, 6$ | 5$+6$ | 3 $/kg, 4$/kg | Change $20 to NZ$. | $5 ($)
    | $3+$4=$? | $3+$? | $5, $___ | $___ or US$ | $a.$b | ${a}${b} | $5? {=5$ ~6$} | {=$5 ~6$} | $1$2 | $var$/top"""


@pytest.mark.parametrize("text", [*map(str.strip, NOT_MATHS.split("|")), "$5\n6$"])
def test_prices_and_code_are_not_maths(text):
    assert MATHS.split(text) == [text]


def test_a_price_does_not_swallow_a_formula():
    assert MATHS.findall(r"$5 \(x\)$") == [r"\(x\)"]


@pytest.mark.parametrize(
    ("latex", "selector", "texts"),
    [
        (r"\boxed{x}\fbox{a}\boxed{}", ".maths-boxed", ["x", "a", "00"]),
        (r"\boxed{}", ".maths-boxed mphantom", ["00"]),
        (r"\cancel{1}\bcancel{2}\xcancel{3}\not\perp", ".maths-cancel", ["1", "3", "⟂"]),
        (r"\cancel{1}\bcancel{2}\xcancel{3}", ".maths-bcancel", ["2", "3"]),
        (r"\not= \not< \not\in \not\equiv \not{=}", "mo", ["≠", "≮", "∉", "≢", "≠"]),
        (r"0.\overline{36} + \underline45", ".maths-overline, .maths-underline", ["36", "4"]),
        (r"\vec{v}", "mover[accent=true]", ["v→"]),
        (r"\mathbb{RA1}\mathcal{L}\mathfrak{Rg}", "math", ["ℝ𝔸𝟙ℒℜ𝔤"]),
        (r"\mathbf{v} \textbf{a}", "[mathvariant=bold]", ["v", "a"]),
        (r"\text{5 cm}\text{% \& \$}\text{&lt;}", "mtext", ["5\xa0cm", "%\xa0&\xa0$", "&lt;"]),
        (r"90\degree 30^\circ \% \$ 3{,}5", "math", ["90°30∘%$3,5"]),
        (r"\dfrac12 \frac1{23} {a \over b}", "mfrac > *", ["1", "2", "1", "23", "a", "b"]),
        (r"\binom{5}{2}^3", "msup > *", ["(52)", "3"]),
        (r"\sqrt[n+1]{8}", "mroot > *", ["8", "n+1"]),
        (r"\lim_{x\to0} x", "munder > *", ["lim", "x→0"]),
        (r"\sin x", "mo[rspace]", ["sin"]),
        ("x = -3 - 1", "[form=prefix]", ["−"]),
        ("1 1/2", "mn + mspace + mn", ["1"]),
        ("5-2cm", "mn, mo", ["5", "−", "2"]),
        (r"\color{red}{3}4 \textcolor{red}5 6 {\color{red} 7+8} 9", "[mathcolor=red]", ["3", "5", "7+8"]),
        (r"\Huge\bigl(x\bigr)\!", "math", ["(x)"]),
        (r"\begin{matrix} c & d \end{matrix}", "mtd", ["c", "d"]),
        (r"\begin{aligned} x &= 1 \\[2pt] y &= 2 \\ \end{aligned}", "mtd.maths-r", ["x", "y"]),
        (r"\begin{cases} 1 & a \\ 2 & b \end{cases}", "mo, mtr", ["{", "1a", "2b", ""]),
        (r"x = 1 \\ y = 2", "mtr", ["x=1", "y=2"]),
        (r"\SI{9.8}{m/s^2}", "mn, [mathvariant=normal]", ["9.8", "m", "s", "2"]),
        (r"\ce{H2SO4}", "msub", ["H2", "O4"]),
        (r"\ce{2H2(g) + O2 -> 2H2O}", "math", ["2H2(g)+O2⟶2H2O"]),
        (r"\ce{SO4^2- + NH4+ + Ca^{2+}}", "msup > :last-child", ["2−", "+", "2+"]),
    ],
)
def test_what_is_drawn(latex, selector, texts):
    assert [each.text() for each in drawn(rf"\[{latex}\]").css(selector)] == texts
    assert undrawn(rf"\[{latex}\]") == []


def test_a_tables_rules_are_where_they_were_typed():
    page = drawn(r"\(\begin{array}{|l|r} \hline a & b \\ c & d \\ \hline e \\ \hline \end{array}\)")
    ruled = {side: [each.text() for each in page.css(f"mtd.maths-rule-{side}")] for side in ("top", "bottom", "left")}
    assert ruled == {"top": ["a", "b", "e", ""], "bottom": ["e", ""], "left": ["a", "c", "e"]}
    assert page.css(".maths-rule-right") == page.css(".maths-l")


AS_TYPED = r"""\foo{x} \frac{1} {\frac1} \sqrt \boxed \not x^ x^2^3 2^10 x^-1 2^(n+1) a&b \hline \left(x x\right) \text
    \text{\foo} \text{a{b}} \text{$x$} \color{white}x \href{a}{b} \rule{9em}{9em} \hspace{-9em} \unicode{41} \mathfoo{x}
    \xrightarrow[a]{b} \begin{foo}x\end{foo} \begin{matrix}x\end{cases} \begin{array}{p{1cm}}x\end{array} \left1x\right)
    \SI{5}{\metre} \ce{Ca2+} \ce{SO42-} \ce{CH3-CH3} \ce{} \overleftharpoon{x}"""


@pytest.mark.parametrize("latex", [*AS_TYPED.split(), "{" * 900 + "}" * 900, "&" * 99 + r"\\" * 99])
def test_what_would_be_garbled_is_shown_as_typed_and_listed(latex):
    formula = rf"\({latex}\)"
    assert drawn(formula).text() == formula
    assert undrawn(f"For $2, is $x$ or {formula} more?") == [formula]


PIECES = r"""\text{ \href{ \style{ \class{ \color{ \hspace{ \rule{ \unicode{ \frac \sqrt \left( \right)
    \begin{matrix} \end{matrix} \hbox{ \raise \verb } } \not \boxed \hline \over \rm \lim \mathbb \ce{ \color{red} [ ]
    { & \\ ^ _ $ x 12 ' 9999em javascript:x <img/src=x/onerror=x> </math> &lt;b&gt; " """
PARTS = dict.fromkeys(["mfrac", "mroot", "msub", "msup", "mover", "munder"], 2) | {"msubsup": 3, "munderover": 3}


@pytest.mark.slow
@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=10))
def test_latex_reaches_the_page_as_plain_mathml_or_text(pieces):
    latex = " ".join(pieces)
    formula = rf"\({latex} {'}' * (latex.count('{') - latex.count('}'))}\)"
    page = drawn(formula)
    assert undrawn(formula) == ([] if page.css("math") else [formula])
    for element in page.css(".as-typed *"):
        assert element.tag in TAGS.split()
        sizes = {"width", "linethickness", "lspace", "rspace"}
        assert set(element.attributes) <= {*ATTRIBUTES.split(), *sizes, "class", "mathcolor"}
        assert "9999" not in str(element.attributes)
        assert set(element.attributes.get("class", "").split()) <= CLASSES
        assert element.attributes.get("mathcolor", "red") in COLOURS
        if element.tag in PARTS:
            assert len(list(element.iter())) == PARTS[element.tag]


def test_emphasis_is_drawn_round_whole_words_only():
    page = drawn("**I** _ran <b>_ *far*, 2*3*4, 2**3**4, a_b_c, __init__, `**x**`, ___ and ___")
    assert [(each.tag, each.text()) for each in page.css(".as-typed *")] == [
        ("strong", "I"),
        ("u", "ran <b>"),
        ("em", "far"),
    ]
