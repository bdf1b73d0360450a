"""A Preview button that tries a form's values without saving them."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.admin.forms import AccuracyForm
from game.admin.recording import RecordingAdmin
from game.i18n.formats import percent
from game.models import Player
from game.play import charts
from game.roles import ROLES
from game.web.long_work import long_work, posts
from game.worlds.dumps import Dump, InvalidWorld, load
from game.worlds.preview import run_study

previews_apart = long_work(posts(lambda request: "_preview" in request.POST))


def render_study(
    name: str, versions: dict[str, Dump], accuracy: int, creatures: dict[str, str] | None = None
) -> SafeString:
    study = run_study(versions, creatures, accuracy)
    if versions["after"]["topics"]:
        study["accuracy"] = str(accuracy)
    if "invalid" in study:
        study["cause"] = _fault_in(versions)
    if "scores" in study:
        study["chart"] = charts.histograms({_title(role): scores for role, scores in study["scores"].items()})
        study["means"] = [(_title(role), means) for role, means in study["means"].items()]
        study["endings"] = [f"{Player.Ending(ending).label} {percent(share)}" for ending, share in study["endings"]]
    return render_to_string(f"admin/game/{name}.html", study)


def _title(role: str) -> str:
    return _(ROLES[role].title) if role else _("Everyone")


def _fault_in(versions: dict[str, Dump]) -> str:
    """Repeats the validation here to get its message in the reader's language, since the study runs in English."""
    try:
        for version in versions.values():
            load(version)
    except InvalidWorld as error:
        return str(error)
    return ""


class PreviewAdmin(RecordingAdmin):
    change_form_template = "admin/game/preview_form.html"

    def preview(self, unsaved: Any, accuracy: int) -> SafeString:
        raise NotImplementedError

    @previews_apart
    def add_view(self, *args: Any, **kwargs: Any) -> Any:
        return super().add_view(*args, **kwargs)

    @previews_apart
    def change_view(self, *args: Any, **kwargs: Any) -> Any:
        return super().change_view(*args, **kwargs)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().changeform_view(request, *args, **kwargs)
        context = getattr(response, "context_data", None)
        if not context:
            return response
        accuracy = AccuracyForm(request.POST if "accuracy" in request.POST and "_preview" in request.POST else None)
        context["accuracy"] = accuracy["accuracy"]
        # Run the study after Django's view returns, or that view's transaction would block pupils' turns meanwhile.
        if "_preview" in request.POST and not context["errors"] and not accuracy.errors:
            context["preview"] = self.preview(context["adminform"].form.instance, accuracy.percent())
        return response

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if "_preview" not in request.POST:
            return form
        # Django saves a valid form and redisplays an invalid one, so a preview's form always claims to be invalid.
        return type(form.__name__, (NeverSaved, form), {})


class NeverSaved:
    def is_valid(self) -> bool:
        super().is_valid()  # type: ignore[misc]
        return False
