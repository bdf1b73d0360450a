"""Lets a teacher answer a question as a pupil would. Nothing is stored."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from game.dice import QuickDice
from game.library.views.access import can_edit, topic_view
from game.models import Topic
from game.questions.kinds import kind_of, mark, shuffled, with_keys
from game.rules.asking import given_by, no_answer
from game.rules.options import Move
from game.web.access import account_of
from game.web.fields import posted_answer
from game.web.lanes import lane
from game.words.choices import reason_text


@lane("chores")
@topic_view
def try_question(request: HttpRequest, topic: Topic, question_id: int) -> HttpResponse:
    question = get_object_or_404(topic.questions, pk=question_id)
    order = request.GET.get("order") or secrets.token_hex(4)
    others = topic.questions.filter(kind=question.kind, retired=False).exclude(pk=question.pk)
    asked = shuffled(with_keys([each.asked(topic) for each in (question, *others)])[0], QuickDice(order))
    move = Move("question", request.GET.get("choice", ""), answer=posted_answer(request.GET))
    context = {
        "topic": topic,
        "question": question,
        "asked": asked,
        "order": order,
        "can_edit": can_edit(account_of(request), topic),
    }
    if move.choice == "answer" and (reason := no_answer(asked, move.answer)):
        context |= {"notice": reason_text(reason) + ".", "kept": move.answer}
    elif mark(asked, given := given_by(move, asked)):
        context |= {"given": given, "verdict": "right", "spelling": kind_of(asked).forgiven_spelling(asked, given)}
    elif given or move.choice == "pass":
        context |= {"given": given, "verdict": "wrong"}
    return render(request, "library/try.html", context)
