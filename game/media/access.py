"""Who may fetch a stored file, or put it in a question."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from game.models import Account, Classroom, MediaFile, PlanEntry, Question, Topic


def _questions_open_to(account: Account) -> QuerySet[Question]:
    """Those with files, in the topics of a pupil's classes or the public worlds, or that a teacher may read."""
    classes = Classroom.objects.attended_by(account)
    planned = PlanEntry.objects.filter(classroom__in=classes) | PlanEntry.objects.asked().filter(classroom=None)
    topics = Q(topic__in=planned.values("topic"))
    if account.is_staff or account.is_superuser:
        topics |= Q(topic__in=Topic.objects.readable_by(account).values("pk"))
    return Question.objects.exclude(files="").filter(topics)


def may_fetch(account: Account, name: str) -> bool:
    return (
        _questions_open_to(account).filter(files__contains=name).exists()
        or account.uploads.filter(file=name).exists()
        # A pupil answers a copy of the question, which the teacher may since have changed.
        or account.players.filter(ending="", interruptions__icontains=name).exists()
        or account.practices.exclude(menu="").filter(asked__icontains=name).exists()
        or account.raiders.filter(asked__icontains=name).exists()
    )


def usable(teacher: Account | None, names: Collection[str]) -> set[str]:
    """Those that are stored, and that the teacher may fetch. None stands for the command line, which may use any."""
    if not names:
        return set()
    if not teacher:
        return set(names) & set(MediaFile.objects.values_list("name", flat=True))
    return set(names) & {*names_in(_questions_open_to(teacher)), *teacher.uploads.values_list("file", flat=True)}


def names_in(questions: QuerySet[Question]) -> set[str]:
    return {name for files in questions.exclude(files="").values_list("files", flat=True) for name in files.split()}
