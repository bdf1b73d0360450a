"""Download, upload, preview and confirm, on the item and creature lists."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from game import languages
from game.admin.base import editor, worlds_on_offer
from game.admin.lists import EntryAdmin
from game.files.downloads import sheet_response
from game.files.grid import SheetError
from game.files.writing import FORMATS
from game.i18n.formats import number
from game.models import World
from game.web.fields import CarriedFileField, EncodingField, bytes_in, encode_carried_file
from game.web.long_work import is_post, long_work
from game.worlds.announcing import announce, warn_of_contests
from game.worlds.changes import Conflict
from game.worlds.sheets.importing import Plan
from game.worlds.sheets.layouts import Layout

HEADINGS = {
    # Translators: above the rows of a sheet, whether they are items or creatures.
    "new": gettext_noop("New ({count})"),
    "changed": gettext_noop("Changed ({count})"),
    "retired": gettext_noop("Retired ({count})"),
}


class WorldChoiceForm(forms.Form):
    world = forms.ModelChoiceField(
        World.objects.none(), label=gettext_lazy("World"), to_field_name="slug", empty_label=None
    )

    def __init__(self, request: HttpRequest, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, initial={"world": request.GET.get("world")})
        self.fields["world"].queryset = worlds_on_offer(request)  # type: ignore[attr-defined]


class DownloadForm(WorldChoiceForm):
    format = forms.ChoiceField(choices=[(ending, ending) for ending in FORMATS])


class UploadForm(WorldChoiceForm):
    file = forms.FileField(
        label=gettext_lazy("File"), help_text=gettext_lazy("Excel (.xlsx) or CSV, up to 5 MB and 5,000 rows.")
    )
    retire_rest = forms.BooleanField(
        label=gettext_lazy("Retire the rest"),
        required=False,
        help_text=gettext_lazy("Otherwise, whatever the sheet leaves out stays as it is."),
    )

    def content(self) -> tuple[bytes, str]:
        return bytes_in(self.cleaned_data["file"]), self.cleaned_data["file"].name


class ConfirmForm(WorldChoiceForm):
    encoded = CarriedFileField()
    filename = forms.CharField(max_length=255)
    fingerprint = forms.CharField(required=False)
    encoding = EncodingField()
    keep_edits = forms.BooleanField(required=False)
    retire_rest = forms.BooleanField(required=False)

    def content(self) -> tuple[bytes, str]:
        return self.cleaned_data["encoded"], self.cleaned_data["filename"]


class SheetAdmin(EntryAdmin):
    layout: Layout
    download_title: Any
    upload_title: Any
    preview_title: Any  # takes {world}
    change_list_template = "admin/game/sheet_list.html"

    def get_urls(self) -> list[Any]:
        routes = [
            self.route("download/", self.download, "download"),
            self.route("upload/", self.upload, "upload"),
        ]
        return routes + super().get_urls()

    @long_work(lambda request: "format" in request.GET)
    def download(self, request: HttpRequest) -> HttpResponse:
        form = DownloadForm(request, request.GET if "format" in request.GET else None)
        if form.is_valid():
            world, ending = form.cleaned_data["world"], form.cleaned_data["format"]
            with translation.override(languages.ENGLISH):
                return sheet_response(f"{world} {self.layout.title}", ending, self.layout.rows(world))
        return self.page(request, "download", self.download_title, form=form)

    @long_work(is_post)
    def upload(self, request: HttpRequest) -> HttpResponse:
        form: UploadForm | ConfirmForm = UploadForm(request)
        if request.method == "POST":
            form = (ConfirmForm if "encoded" in request.POST else UploadForm)(request, request.POST, request.FILES)
        if form.is_valid():
            try:
                return self._preview_or_apply(request, form)
            except (SheetError, Conflict) as error:
                form.add_error("file" if isinstance(form, UploadForm) else None, str(error))
        if isinstance(form, ConfirmForm):
            messages.error(request, " ".join(str(error) for errors in form.errors.values() for error in errors))
            form = UploadForm(request)
        return self.page(request, "upload", self.upload_title, form=form, columns=self.layout.columns)

    def _preview_or_apply(self, request: HttpRequest, form: UploadForm | ConfirmForm) -> HttpResponse:
        world, retire_rest = form.cleaned_data["world"], form.cleaned_data["retire_rest"]
        data, filename = form.content()
        encoding = form.cleaned_data.get("encoding", "")
        plan = Plan(world, self.layout, data, retire_rest, encoding=encoding)
        if isinstance(form, ConfirmForm) and not plan.problems and "again" not in request.POST:
            if not plan.edits or plan.fingerprint() == form.cleaned_data["fingerprint"]:
                if form.cleaned_data["keep_edits"]:
                    plan = Plan(world, self.layout, data, retire_rest, keep_edits=True, encoding=encoding)
                if not plan.edits and not plan.problems:
                    messages.info(request, _("Nothing needed changing."))
                announce(request, plan.apply(editor(request), filename))
                changelist = reverse(f"admin:game_{self.opts.model_name}_changelist")
                return HttpResponseRedirect(f"{changelist}?world={world.slug}")
            messages.warning(request, _("Somebody edited this world after your preview. Check it again."))
        warn_of_contests(request, World.objects.filter(pk=world.pk))
        return self.page(
            request,
            "sheet_preview",
            self.preview_title.format(world=world),
            plan=plan,
            groups=[
                (status, _(heading).format(count=number(len(outcomes))), outcomes)
                for status, heading in HEADINGS.items()
                if (outcomes := plan.having(status))
            ],
            unchanged=[outcome.name for outcome in plan.having("unchanged")],
            filename=filename,
            encoded=encode_carried_file(data),
            retire_rest=retire_rest,
            encoding=ConfirmForm(request, {"encoding": encoding})["encoding"],
        )
