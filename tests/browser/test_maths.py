import pytest
from django.contrib.staticfiles import finders

from game.templatetags.formatting import with_maths

pytestmark = pytest.mark.slow
# Each pair takes up the same room, so only what is painted can tell them apart.
PAIRS = [
    (r"\cancel{8}", r"\bcancel{8}"),
    (r"\boxed{\phantom{8}}", r"\phantom{\boxed{8}}"),
    (r"\overline{\phantom{8}}", r"\phantom{\overline{8}}"),
    (r"\underline{\phantom{8}}", r"\phantom{\underline{8}}"),
    (r"\begin{matrix} \hline \phantom{8} \end{matrix}", r"\begin{matrix} \phantom{8} \end{matrix}"),
    (r"\begin{array}{|c} \phantom{8} \end{array}", r"\begin{array}{c} \phantom{8} \end{array}"),
    (r"\begin{array}{l} 1 \\ 888 \end{array}", r"\begin{array}{r} 1 \\ 888 \end{array}"),
    (r"\textbf{8}", r"\text{8}"),
    (r"\color{red}{8}", r"\color{blue}{8}"),
]


@pytest.mark.parametrize("look", [{}, {"color_scheme": "dark"}, {"forced_colors": "active"}], ids=str)
def test_chromium_paints_what_its_mathml_leaves_out(chromium, look):
    with chromium.new_page(viewport={"width": 200, "height": 200}, **look) as page:
        page.set_content("<p></p>")
        for sheet in ("base.css", "questions.css"):
            page.add_style_tag(path=finders.find(f"game/{sheet}"))

        def picture(latex):
            page.eval_on_selector("p", "(p, html) => p.innerHTML = html", with_maths(rf"\({latex}\)"))
            assert page.locator("math").count() == 1
            return page.screenshot()

        assert [one for one, other in PAIRS if picture(one) == picture(other)] == []
