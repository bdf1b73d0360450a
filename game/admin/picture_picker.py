"""Choosing a picture. The field is a box for its name, which a script fills from the gallery's search."""

from typing import Any

from django import forms
from django.contrib.admin import AdminSite
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from game.admin.picture_search import search
from game.models import Creature, Item, Scene, Story, World
from game.models.entry import Entry

ON_A_PAGE = 24
LONGEST_QUERY = 60  # as long as a name can be
ENTRIES: dict[str, type[Entry]] = {"creature": Creature, "item": Item, "scene": Scene, "story": Story}


class PicturePicker(forms.TextInput):
    template_name = "admin/game/pictures/picker.html"

    def __init__(self, row: Entry | World) -> None:
        attrs = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        super().__init__(attrs | {"placeholder": _("The picture’s name")})
        # Read now, because validating a form writes the posted values on its row.
        self.known = {
            "model": row._meta.model_name,
            "stored": row.picture,
            "shown": row.shown_picture,
            "from_name": row.default_picture() if isinstance(row, Entry) else "",
        }

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | self.known


def keep_colour_picture(form: forms.ModelForm) -> None:
    """A built-in thing's colour picture goes by its name, so renaming it stores that picture in place of its icon."""
    row, changed = form.instance, form.changed_data
    is_only_renamed = "name" in changed and "picture" not in changed and "picture" in form.cleaned_data
    if is_only_renamed and row.picture and row.shown_picture != row.picture:
        form.cleaned_data["picture"] = row.shown_picture
        changed.append("picture")


def gallery_page(site: AdminSite, request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:LONGEST_QUERY]
    context = {
        "title": _("Pictures"),
        "query": query,
        "page": Paginator(search(query), ON_A_PAGE).get_page(request.GET.get("page")),
        "from_name": _from_name(request),
    }
    return TemplateResponse(request, "admin/game/pictures/gallery.html", site.each_context(request) | context)


def _from_name(request: HttpRequest) -> str:
    """The picture that the entry being edited would get if its own were left blank."""
    if (model := ENTRIES.get(request.GET.get("model", ""))) is None:
        return ""
    entry = model(name=request.GET.get("name", "")[:LONGEST_QUERY])
    if isinstance(entry, Item):
        entry.kind = request.GET.get("kind", "")
    return entry.default_picture()
