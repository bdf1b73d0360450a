"""Lets a teacher answer one of their questions as a pupil would. Nothing is stored."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from game.dice import QuickDice
from game.models import World
from game.questions.marking import mark
from game.rules.asking import no_answer
from game.web.lanes import lane
from game.web.teacher_access import world_view
from game.words.choices import reason_text


@lane("chores")
@world_view
def try_question(request: HttpRequest, world: World, question_id: int) -> HttpResponse:
    question = get_object_or_404(world.questions.select_related("topic"), pk=question_id)
    order = request.GET.get("order") or secrets.token_hex(4)
    asked, choice = question.asked(question.topic).shuffled(QuickDice(order)), request.GET.get("choice", "")
    given = asked.lettered().get(choice, "")
    context = {"world": world, "question": question, "asked": asked, "order": order}
    if choice == "answer":
        given = " ".join(request.GET.get("answer", "").split())
        if reason := no_answer(asked, given):
            return render(request, "library/try.html", {**context, "notice": reason_text(reason) + ".", "kept": given})
    if given or choice == "pass":
        context |= {"given": given, "verdict": "right" if given and mark(asked, given) else "wrong"}
    return render(request, "library/try.html", context)
