"""The library: topics in folders, and a search of their questions."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.library import exporting, listing
from game.media import quota
from game.media.cleaned import MB
from game.models import Question, Topic
from game.text import loose
from game.web.access import account_of
from game.web.lanes import lane
from game.web.responses import page_of
from game.web.teacher_access import teachers_only

TOPICS_A_PAGE, MATCHES_A_PAGE, MOST_TOPICS_FOUND = 150, 50, 20


@lane("chores")
@teachers_only
def library_page(request: HttpRequest) -> HttpResponse:
    teacher, search = account_of(request), listing.search_in(request.GET)
    topics = Topic.objects.on_offer_to(teacher)
    if not search:
        page = page_of(request, listing.in_order(topics, teacher.pk), TOPICS_A_PAGE)
        library = {
            "page": page,
            "lines": listing.lines_for(teacher, list(page)),
            "downloads": exporting.DOWNLOADS,
            "used_mb": -(-sum(quota.in_library(teacher.pk).values()) // MB),
            "most_mb": quota.quota() // MB,
        }
        return render(request, "library/library.html", library)
    words = loose(search).split()
    named = [each for each in topics if all(map(loose(f"{each.folder} {each.name}").__contains__, words))]
    questions = listing.matching(Question.objects.filter(topic__in=topics), search).select_related("topic")
    context = {
        "search": search,
        "lines": listing.lines_for(teacher, listing.in_order(named, teacher.pk)[:MOST_TOPICS_FOUND]),
        "page": page_of(request, questions, MATCHES_A_PAGE),
    }
    return render(request, "library/search.html", context)
