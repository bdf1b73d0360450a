"""What changes the class as a whole."""

from collections.abc import Iterator

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext
from django.views.decorators.http import require_POST

from game.accounts.views.login import posted
from game.classes import NotAllowed, deleting, projector, seasons
from game.classes.forms import AddWorldForm, ClassSettingsForm, TodayForm
from game.classes.views.class_page import class_page_response
from game.i18n.formats import number
from game.models import Classroom, Player, Season
from game.raids import controls
from game.turns.lessons import lesson_in
from game.web import addresses, limits
from game.web.access import Request, account_of
from game.web.teacher_access import about_backups, any_class_view, class_view, confirmation, done, lead_only
from game.web.tickets import only_once
from game.words.names import naming
from game.worlds import adding

MANY_RUNS = 500
SWITCHES = {
    "close_joining": ("joining_open", False, gettext_noop("Joining is closed.")),
    "open_joining": ("joining_open", True, gettext_noop("Joining is open.")),
    "end_today": ("today", None, gettext_noop("Pupils can choose any world again.")),
    "clear_screen": ("on_screen", None, gettext_noop("The question is off the projector.")),
}


@class_view
@require_POST
def switch(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """Each action names the state that it wants, so a double click cannot switch it back."""
    action = request.POST.get("action", "")
    row = Classroom.objects.filter(pk=classroom.pk)
    if action in SWITCHES:
        field, value, text = SWITCHES[action]
        row.update(**{field: value})
        message = _(text)
    elif action == "pause":
        classroom.pause()
        message = _("The class is paused.")
    elif action == "resume":
        controls.resume_class(classroom)
        is_raid_held = classroom.raids.open().exclude(paused_at=None).exists()
        message = _("The raid is still paused.") if is_raid_held else _("The class is playing again.")
    elif action == "new_code":
        with only_once(request):
            row.update(code=adding.unused_code())
        message = _("The class has a new code. The old one no longer works.")
    elif action == "unblock_codes":
        limits.lift_code_blocks()
        message = _("Class codes can be typed again.")
    else:
        raise NotAllowed(_("That is not something that a class can do."))
    return done(request, classroom, message)


@class_view
@require_POST
def choose_today(request: Request, classroom: Classroom) -> HttpResponse:
    form = TodayForm(request.POST, classroom)
    if not form.is_valid():
        return class_page_response(request, classroom, today_form=form)
    world = form.cleaned_data["world"]
    classroom.send_to(world.pk)
    projector.make_room(classroom)
    held = Season.objects.open().contests().filter(world__classroom=classroom).exclude(world=world)
    for contest in held.select_related("world"):
        text = _("The contest in {world} is on hold meanwhile.")
        messages.warning(request, text.format(world=contest.world.shown_name))
    lesson = lesson_in(classroom.pk)
    if lesson.raid_id:
        text = _("A raid is on, so its raiders stay there. They go to {world} when you close it, or press Finish.")
    elif lesson.is_paused:
        text = _("Pupils are on their way to {world}. They can play when you press Resume.")
    else:
        text = _("Pupils are on their way to {world}.")
    return done(request, classroom, text.format(world=world.shown_name))


@class_view
@require_POST
def choose_address(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    host = request.POST.get("host", "")
    if host not in [address.host for address in addresses.on_offer(settings.REACH)]:
        raise NotAllowed(_("This computer does not have that address now."))
    addresses.choose(host)
    text = _("The projector and new slips now give {address}.")
    return done(request, classroom, naming(text, address=addresses.site_address(request)))


@any_class_view
def class_settings(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form = ClassSettingsForm(posted(request), instance=Classroom.objects.get(pk=classroom.pk))
    if form.is_valid():
        form.instance.save(update_fields=form.changed_data)
        return done(request, classroom, _("The settings are saved."))
    return render(request, "teach/settings.html", {"classroom": classroom, "form": form})


@class_view
@require_POST
def add_world(request: Request, classroom: Classroom) -> HttpResponse:
    form = AddWorldForm(request.POST, adding.worlds_to_copy(account_of(request)))
    if not form.is_valid():
        return class_page_response(request, classroom, world_form=form)
    with only_once(request):
        world = adding.add_world(classroom, form.cleaned_data["source"])
    return done(request, classroom, _("The class has its own copy of {world}.").format(world=world.shown_name))


@any_class_view
@lead_only
def delete_world(request: HttpRequest, classroom: Classroom, slug: str) -> HttpResponse:
    world = get_object_or_404(classroom.worlds, slug=slug)
    if request.method == "POST":
        deleting.delete_world(world)
        return done(request, classroom, _("{world} is deleted.").format(world=world.shown_name))
    return confirmation(
        request,
        classroom,
        _("Delete {name}?").format(name=world.shown_name),
        _("Delete the world"),
        _("Its shop, creatures, scenes, questions, answers and leaderboards go."),
        _runs_go_too(world.players.count()),
        about_backups(),
        _("This cannot be undone."),
    )


@class_view
def new_season(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if request.method == "POST":
        with only_once(request):
            seasons.start_season(classroom)
        return done(request, classroom, _("A new season has begun."))
    in_progress = Player.objects.filter(world__classroom=classroom, ending="").count()
    return confirmation(
        request,
        classroom,
        _("Start a new season?"),
        _("Start a new season"),
        _("Every leaderboard in this class starts empty, and any open contest closes."),
        ngettext(
            "{count} run in progress will end, keeping its score.",
            "{count} runs in progress will end, keeping their scores.",
            in_progress,
        ).format(count=number(in_progress)),
        _("Past results and journals stay readable."),
    )


@any_class_view
@lead_only
def delete_class(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if request.method == "POST":
        deleting.delete_class(classroom)
        return redirect("teach")
    title = _("Delete {name}?").format(name=classroom.name)
    return confirmation(request, classroom, title, _("Delete the class"), *_what_goes_with(classroom))


def _what_goes_with(classroom: Classroom) -> Iterator[str]:
    accounts = deleting.accounts_that_go_with(classroom)
    going, staying = accounts.count(), classroom.memberships.exclude(account__in=accounts).count()
    worlds, runs = classroom.worlds.count(), Player.objects.filter(world__classroom=classroom).count()
    yield ngettext(
        "Its {count} world goes, with all its results.", "Its {count} worlds go, with all their results.", worlds
    ).format(count=number(worlds))
    yield _runs_go_too(runs)
    yield ngettext(
        "So does {count} account that this class made, with its runs in every world.",
        "So do {count} accounts that this class made, with their runs in every world.",
        going,
    ).format(count=number(going))
    if staying:
        yield ngettext(
            "{count} account made elsewhere or used by another class will stay.",
            "{count} accounts made elsewhere or used by another class will stay.",
            staying,
        ).format(count=number(staying))
    yield about_backups()
    if runs > MANY_RUNS:
        yield _("With so many runs it can take a minute or more. It goes on if you leave the page.")
    yield _("This cannot be undone. If you need the results, first download those of all seasons and contests.")


def _runs_go_too(runs: int) -> str:
    text = ngettext("So does {count} run, with its journal.", "So do {count} runs, with their journals.", runs)
    return text.format(count=number(runs))
