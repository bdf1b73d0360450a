"""Listing, changing and withdrawing homework, and seeing who has done it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from game.learning import homework
from game.learning.forms import TermsForm
from game.models import Classroom, Homework
from game.web.responses import confirmation, done, page_of, posted
from game.web.teacher_access import any_class_view, check_live, class_view


def _homework_or_404(classroom: Classroom, homework_id: int) -> Homework:
    return get_object_or_404(Homework.objects.select_related("world"), world__classroom=classroom, pk=homework_id)


def all_homework(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """Called from `game.classes.views.lesson`, because the class page's homework form posts to the same URL."""
    page = page_of(request, list(Homework.objects.filter(world__classroom=classroom).select_related("world")))
    return render(request, "learning/homework/all.html", {"classroom": classroom, "page": page})


@any_class_view
def homework_page(request: HttpRequest, classroom: Classroom, homework_id: int) -> HttpResponse:
    work = _homework_or_404(classroom, homework_id)
    form = TermsForm(posted(request), classroom, work)
    if form.is_bound:
        check_live(classroom)
    if form.is_valid():
        homework.change_homework(work, **form.cleaned_data)
        messages.success(request, _("The homework is changed. Answers given so far still count."))
        return redirect("homework", classroom.pk, work.pk)
    context = {
        "classroom": classroom,
        "set": work,
        "states": homework.by_state(work, classroom.pupils()),
        "can_be_done": homework.can_be_done(work),
        "form": form,
    }
    return render(request, "learning/homework/one.html", context)


@class_view
def withdraw(request: HttpRequest, classroom: Classroom, homework_id: int) -> HttpResponse:
    work = _homework_or_404(classroom, homework_id)
    if request.method == "POST":
        work.delete()
        return done(request, classroom, _("The homework is withdrawn."))
    facts = [_("It leaves your pupils’ home pages, and your list."), _("Their answers stay on the learning page.")]
    return confirmation(request, classroom, _("Withdraw this homework?"), _("Withdraw it"), *facts)
