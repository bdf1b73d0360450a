"""Lets a teacher answer one of their questions as a pupil would. Nothing is stored."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from game.dice import QuickDice
from game.models import World
from game.questions.keypad import with_keys
from game.questions.marking import forgiven_spelling, mark
from game.rules.asking import no_answer
from game.web.lanes import lane
from game.web.teacher_access import world_view
from game.words.choices import reason_text


@lane("chores")
@world_view
def try_question(request: HttpRequest, world: World, question_id: int) -> HttpResponse:
    question = get_object_or_404(world.questions.select_related("topic"), pk=question_id)
    order = request.GET.get("order") or secrets.token_hex(4)
    others = question.topic.questions.filter(kind=question.kind, retired=False).exclude(pk=question.pk)
    asked = with_keys([each.asked(question.topic) for each in (question, *others)])[0].shuffled(QuickDice(order))
    choice = request.GET.get("choice", "")
    given = asked.lettered().get(choice, "")
    context = {"world": world, "question": question, "asked": asked, "order": order}
    if choice == "answer":
        given = " ".join(request.GET.get("answer", "").split())
        if reason := no_answer(asked, given):
            return render(request, "library/try.html", {**context, "notice": reason_text(reason) + ".", "kept": given})
    if given or choice == "pass":
        context |= {"given": given, "verdict": "wrong"}
        if given and mark(asked, given):
            context |= {"verdict": "right", "spelling": forgiven_spelling(asked, given)}
    return render(request, "library/try.html", context)
