from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game.admin import columns
from game.admin.base import WorldFilter, worlds_on_offer
from game.admin.lists import EntryAdmin
from game.admin.question_form import QuestionForm
from game.admin.recording import record
from game.i18n.formats import number
from game.models import Question, Topic
from game.models.question import unpacked
from game.models.topic import EXACT_SWITCHES
from game.text import is_id
from game.web.responses import link
from game.worlds.changes import DELETE, Edit


def own_topics_of(request: HttpRequest, world: str | None) -> QuerySet[Topic]:
    topics = Topic.objects.filter(world__in=worlds_on_offer(request), generator="").select_related("world__classroom")
    return topics.filter(world__slug=world) if world else topics


class TopicFilter(admin.SimpleListFilter):
    title = gettext_lazy("topic")
    parameter_name = "topic"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        world = request.GET.get("world")
        return [
            (str(each.pk), each.name if world else f"{each} — {each.world}") for each in own_topics_of(request, world)
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value = self.value() or ""
        return queryset.filter(topic_id=value) if is_id(value) else queryset


class QuestionAdmin(EntryAdmin):
    form = QuestionForm
    change_list_template = "admin/game/question_list.html"
    change_form_template = "admin/game/question_form.html"
    list_display = ["question", "answers", "kind", "topic", "retired", "try_it", "world"]
    list_display_links = ["question"]
    list_editable = ["retired"]
    list_filter = [WorldFilter, TopicFilter, "kind", "retired"]
    list_select_related = ["world__classroom", "topic"]
    search_fields = ["text", "right", "wrong", "explanation", "topic__name"]
    translated_fields = ()
    ordering = ["-pk"]
    fieldsets = [
        (None, {"fields": ["world", "topic_name", "text", "right", "wrong", "explanation"]}),
        (
            gettext_lazy("Kind, tolerance and unit"),
            {"fields": ["kind", "tolerance", "unit", "retired"], "classes": ["collapse"]},
        ),
        (gettext_lazy("Replies and order"), {"fields": ["replies", "fixed_letter"], "classes": ["collapse"]}),
    ]

    @admin.display(description=gettext_lazy("question"), ordering="text")
    def question(self, question: Question) -> str:
        return Truncator(question.wording).chars(140)

    @admin.display(description=gettext_lazy("right answers"))
    def answers(self, question: Question) -> str:
        return Truncator(" | ".join(unpacked(question.right))).chars(60)

    @admin.display(description=gettext_lazy("as a pupil"))
    def try_it(self, question: Question) -> str:
        return link(reverse("question_try", args=[question.world.slug, question.pk]), _("Try it"))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"world": self.world_on_show(request, request.GET.get("world"))})

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """The topic that the list was showing, or that the last question went to."""
        topic_id = QueryDict(request.GET.get("_changelist_filters", "")).get("topic", "")
        if is_id(topic_id) and (topic := own_topics_of(request, None).filter(pk=topic_id).first()):
            return {"world": topic.world_id, "topic_name": topic.name}
        return super().get_changeform_initial_data(request)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        form, topics = context["adminform"].form, own_topics_of(request, None)
        world = form.instance.world_id or form.initial.get("world")
        context["topic_names"] = sorted({topic.name for topic in (topics.filter(world=world) if world else topics)})
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Question, form: Any, change: bool) -> None:
        record(request, "edited" if change else "added", form.edits())

    def response_add(self, request: HttpRequest, obj: Question, post_url_continue: Any = None) -> HttpResponse:
        return self._onward(request, obj) or super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: Question) -> HttpResponse:
        return self._onward(request, obj) or super().response_change(request, obj)

    def _onward(self, request: HttpRequest, question: Question) -> HttpResponse | None:
        if "_try" in request.POST:
            return redirect("question_try", question.world.slug, question.pk)
        if "_addanother" in request.POST:
            filters = urlencode({"world": question.world.slug, "topic": question.topic.pk})
            return HttpResponseRedirect(
                f"{reverse('admin:game_question_add')}?{urlencode({'_changelist_filters': filters})}"
            )
        return None


class TopicAdmin(EntryAdmin):
    """For renaming and deleting. A topic is made with its first question."""

    list_display = [columns.name, "size", "retired", *EXACT_SWITCHES, "world"]
    list_editable = ["retired", *EXACT_SWITCHES]
    search_fields = ["name"]
    translated_fields = ()
    actions = []
    fields = ["world", "name", "retired", *EXACT_SWITCHES]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(generator="").annotate(size=Count("questions")).order_by("pk")

    @admin.display(description=gettext_lazy("questions"), ordering="size")
    def size(self, topic: Any) -> str:
        address = f"{reverse('admin:game_question_changelist')}?world={topic.world.slug}&topic={topic.pk}"
        text = ngettext("{count} question", "{count} questions", topic.size)
        return link(address, text.format(count=number(topic.size)))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        line = _("{name}, with its questions ({count}). The answers that pupils gave are kept.")
        lines = [line.format(name=topic.name, count=number(topic.size)) for topic in objs]
        return lines, {self.opts.verbose_name_plural: len(lines)}, set(), []

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        topics = list(queryset)
        record(request, "deleted", (Edit(row, DELETE) for row in (*topics, *Question.objects.filter(topic__in=topics))))
