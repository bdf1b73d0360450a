"""One file and one template, laid over a copy of the project, are all that a kind of question needs."""

from pathlib import Path

import pytest

from tests.library.files import confirm
from tests.seams.laying_over import site_with
from tests.servers import signed_up
from tests.visitors import HttpVisitor

SLIDER = Path(__file__).parent / "slider"


@pytest.mark.slow
def test_it_is_imported_written_asked_reported_and_exported(tmp_path, template_site):
    assert len([each for each in SLIDER.rglob("*.*") if each.suffix in (".py", ".jinja")]) == 2
    with site_with(SLIDER, tmp_path, template_site) as site:
        assert site.manage("makemigrations", "--check", "--dry-run").returncode == 0
        server = site.serve()
        teacher = HttpVisitor(server.url)
        teacher.log_in("Head")
        desk = teacher.get("/teach/classes/new/").submit(name="7B", world="road")
        paste = "question,kind,right\nHow much of the Earth is sea?,slider,71\nHow much?,slider,most"
        preview = teacher.get(desk.href("Bring in questions")).submit("[data-bring]", text=paste)
        assert "A slider needs one whole number." in preview.text
        confirm(preview)
        topic = teacher.get("/teach/library/").link("Questions 1")
        assert "Slider" in topic.texts("[name=kind] option") and topic.link("Try it").all("[type=range]")

        site.set_numbers(question_every=1, ambush_chance=0)
        pupil = signed_up(server)
        pupil.get(f"/join/{desk.values('data-join-code')[0]}/").submit()
        page = pupil.start(desk.values("data-world")[0]).choose("north")
        assert page.values("data-kind") == ["slider"]
        review = page.choose("answer", answer="50")
        assert review.texts(".correction dd") == ["50", "71"]
        assert review.choose("continue").choose("north").choose("answer", answer="75").values("data-verdict") == [
            "right"
        ]

        report = teacher.get(f"{desk.url}learning/").link("All its answers")
        screen = report.submit("[data-to-projector]").submit(".controls", revealed="yes")
        assert report.values("data-given") == ["50"] and screen.texts("[data-right-answer]") == ["✓ 71 1 ×"]
        assert teacher.get(f"{desk.url}six/").texts("[data-key] li") == ["71"]
        assert b"slider,71" in topic.link("Download CSV").content
        assert b"slider was left out" in topic.link("Download for Moodle").content
