"""Lets a teacher answer a question as a pupil would. Nothing is stored."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from game.dice import QuickDice
from game.library.views.access import can_edit, topic_view
from game.models import Topic
from game.questions.keypad import with_keys
from game.questions.marking import forgiven_spelling, mark
from game.rules.asking import no_answer
from game.web.access import account_of
from game.web.lanes import lane
from game.words.choices import reason_text


@lane("chores")
@topic_view
def try_question(request: HttpRequest, topic: Topic, question_id: int) -> HttpResponse:
    question = get_object_or_404(topic.questions, pk=question_id)
    order = request.GET.get("order") or secrets.token_hex(4)
    others = topic.questions.filter(kind=question.kind, retired=False).exclude(pk=question.pk)
    asked = with_keys([each.asked(topic) for each in (question, *others)])[0].shuffled(QuickDice(order))
    choice = request.GET.get("choice", "")
    given = asked.lettered().get(choice, "")
    context = {
        "topic": topic,
        "question": question,
        "asked": asked,
        "order": order,
        "can_edit": can_edit(account_of(request), topic),
    }
    if choice == "answer":
        given = " ".join(request.GET.get("answer", "").split())
        if reason := no_answer(asked, given):
            return render(request, "library/try.html", {**context, "notice": reason_text(reason) + ".", "kept": given})
    if given or choice == "pass":
        context |= {"given": given, "verdict": "wrong"}
        if given and mark(asked, given):
            context |= {"verdict": "right", "spelling": forgiven_spelling(asked, given)}
    return render(request, "library/try.html", context)
