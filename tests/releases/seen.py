"""What people see of a class, by the markup that is promised. A later release must show them the same."""

from tests.learning.conftest import csv_rows

PROMISED = [
    "menu",
    "ended",
    "question",
    "answer",
    "leads-to",
    "stat",
    "value",
    "badge",
    "homework-done",
    "homework-target",
]
MARKS = ["pupil", "topic", "asked", "right"]


def attributes(page, names):
    return {name: values for name in names if (values := page.values(f"data-{name}"))}


def seen_by_pupil(pupil, slug):
    home = pupil.get("/")
    pages = {"home": home, "me": pupil.get("/me/"), "run": pupil.get(f"/worlds/{slug}/")}
    pages["raid"] = pupil.get(home.one("[data-raid-link]")["href"])
    return {name: attributes(page, PROMISED) for name, page in pages.items()}


def seen_by_teacher(teacher, slug):
    desk = teacher.get("/teach/").link("8C").url
    columns = ("account", "topic", "question", "given", "right")
    return {
        "learning": attributes(teacher.get(f"{desk}learning/"), MARKS),
        "answers": [[row[name] for name in columns] for row in csv_rows(teacher.get(f"{desk}answers.csv"))],
        "board": attributes(teacher.get(f"/worlds/{slug}/leaderboard/"), ["rank", "score"]),
    }


def seen_by(name, visitor, slug):
    visitor.log_in(name)
    return seen_by_teacher(visitor, slug) if name == "Deputy" else seen_by_pupil(visitor, slug)
