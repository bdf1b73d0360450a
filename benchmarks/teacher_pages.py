"""Every page of a teacher's, on a site that has been used for a year."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.driving import timed
from benchmarks.learning import add_answers
from benchmarks.school import Lesson, let_the_database_settle, serve
from game.models import Account, Classroom, Topic

CLASSES, OWN_CLASSES = 60, 6
ANSWERS, ANSWERS_ELSEWHERE = 200_000, 20_000  # in the class that is looked at, and in each of the others
CLASS_PAGES = (
    *("", "pupils/", "plan/", "results/", "game/", "settings/", "homework/", "projector/", "teachers/", "year/"),
    *("learning/", "learning/term/", "learning/missed/", "six/", "roster/", "slips/", "delete/"),
)
OTHER_PAGES = ("/", "/teach/", "/teach/learning/", "/teach/library/", "/teach/library/changes/", "/admin/game/player/")
OWNERS_PAGES = ("/teach/", "/teach/site/", "/teach/library/", "/admin/game/account/", "/admin/game/player/")


def fill(lessons: list[Lesson]) -> None:
    for lesson in lessons:
        add_answers(lesson, ANSWERS if lesson is lessons[0] else ANSWERS_ELSEWHERE)
    teacher = lessons[0].classroom.teacher
    for each in lessons[1:OWN_CLASSES]:
        Topic.objects.filter(owner=each.classroom.teacher).update(owner=teacher, folder=str(each.classroom.pk))
        Classroom.objects.filter(pk=each.classroom.pk).update(teacher=teacher)
    let_the_database_settle()


def pages_of(lesson: Lesson) -> list[str]:
    desk, answer = f"/teach/classes/{lesson.classroom.pk}/", lesson.world.answers.exclude(question_id=None)[0]
    of_one = [f"pupils/{answer.account_id}/", f"learning/pupils/{answer.account_id}/", f"learning/answers/{answer.pk}/"]
    return [
        *(desk + page for page in (*CLASS_PAGES, *of_one)),
        *OTHER_PAGES,
        f"/teach/library/topics/{answer.topic_id}/",
    ]


def teacher_pages() -> Iterator[tuple[str, str]]:
    """The aim is 0.3 s for every page."""
    with serve() as game:
        lessons = [Lesson(game) for _ in range(CLASSES)]
        fill(lessons)
        head = lessons[-1].classroom.teacher
        Account.objects.filter(pk=head.pk).update(is_superuser=True)
        visits = [
            (lessons[0].teacher(), "", pages_of(lessons[0])),
            (lessons[-1].teacher(), "the owner’s ", OWNERS_PAGES),
        ]
        seconds = {}
        for browser, whose, pages in visits:
            for page in pages:
                browser.go(page)  # which works out the pupils' memories, as their own play would have done
                seconds[whose + page] = median(timed(partial(browser.go, page)) for _ in range(5))
        for page in sorted(seconds, key=seconds.__getitem__)[-8:]:
            yield page, f"{seconds[page]:.2f} s"
        yield f"The median of {len(seconds)} pages", f"{median(seconds.values()):.2f} s"
