"""Starting a run in a world, and the world's rules page."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.art import heroes
from game.camp.companions import grown_camp, pets_of, take_along
from game.camp.ledger import camp_of
from game.models import Account, Classroom, Player, World
from game.models.classroom import Archived
from game.models.numbers import MOST_TURNS
from game.play import stories
from game.play.board_courses import course_name
from game.play.start_form import StartForm
from game.play.views.bell import invitation, send_to
from game.roles import MOST_CRITICAL_ODDS, ROLES
from game.rules import crossroads, dungeon, intents, monsters, ranks, rarities, run, sparks, tricks, wilds
from game.rules.catalogue import Catalogue
from game.rules.options import Refused
from game.turns import starting
from game.turns.catalogues import catalogue_of
from game.turns.courses import Course, week_of
from game.turns.lessons import hold_on, invitations_to, lessons_of
from game.web.access import account_of, world_or_404
from game.web.responses import page_of, posted
from game.words.choices import reason_text
from game.words.levelling import all_perks
from game.words.ranks import twists_of
from game.words.story_rules import rule_of
from game.words.tricks import trick


@login_required
def world_page(request: HttpRequest, slug: str) -> HttpResponse:
    account, world = account_of(request), world_or_404(request, slug)
    classroom = world.classroom
    if classroom and classroom.archived_at:
        raise Archived(classroom.pk)
    if in_progress := starting.run_in_progress(account, world):
        return redirect(in_progress)
    lessons = lessons_of(account)
    hold = hold_on(account, lessons, world.pk, world.classroom_id)
    if hold and hold.instead:
        return send_to(request, hold.instead)
    season = starting.current_season(world)
    generated_names = (
        classroom.generated_names
        if classroom
        else Classroom.objects.governing(account).filter(generated_names=True).exists()
    )
    catalogue, camp = catalogue_of(world), grown_camp(account.pk)
    form = StartForm(posted(request), catalogue, camp, generated_names, season.is_contest, account.is_staff)
    obstacle = starting.start_obstacle(account, world, season)
    if not obstacle and form.is_valid():
        try:
            return redirect(_start(account, world, form))
        except Refused as refusal:
            obstacle = refusal.reason
    context = {
        "world": world,
        "season": season,
        "form": form,
        "roles": [(role, heroes.picture_of(account.look, role.name)) for role in ROLES.values()],
        "course": course_name(world, Course.of(season)) if season.is_contest else "",
        "story_rule": rule_of(catalogue.stories[season.story_id]),
        "twists": twists_of(season.rank),
        "visitors": stories.visitors(catalogue, week_of()),
        "runs_to_open": stories.RUNS_TO_OPEN,
        "invitation": invitation(invitations_to(account, lessons)),
        "bell_state": hold.reason if hold else "",
        "obstacle": obstacle and reason_text(obstacle),
        "attempt": season.is_contest and season.players.filter(account=account).count() + 1,
    }
    return render(request, "play/start.html", context)


def _start(account: Account, world: World, form: StartForm) -> Player:
    name, role, species, departure = form.character()
    if species and departure.pet:
        take_along(account.pk, species, departure.pet.nickname)
        if form.camp.spare_growth:  # what was remembered before there was any companion has just gone to this one
            departure = departure._replace(pet=pets_of(camp_of(account.pk))[species.key])
    return starting.start_run(account, world, name, role, species, departure)


@require_safe
def rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    world = world_or_404(request, slug)
    playing = world.players.filter(account_id=request.user.pk or 0, ending="").first()
    steps = playing.step_limit if playing else world.seasons.current().step_limit or world.step_limit
    context = {
        "world": world,
        "playing": playing,
        **rules_context(request, catalogue_of(world), steps, playing.story_id if playing else None),
    }
    return render(request, "play/world_rules.html", context)


def rules_context(
    request: HttpRequest, catalogue: Catalogue, steps: int | None, story_id: int | None = None
) -> dict[str, Any]:
    """`steps` is the step limit to show. It can differ from the world's, since a run keeps the limit it began with."""
    dwellers = monsters.dwellers(catalogue, story=story_id)
    page = page_of(request, sorted(dwellers, key=lambda creature: creature.level))
    return {
        "steps": steps,
        "catalogue": catalogue,
        "roles": ROLES.values(),
        "dungeon": dungeon,
        "intents": intents,
        "boss_patience": (catalogue.world.patience or 0) * intents.BOSS_PATIENCE,
        "crossroads": crossroads,
        "perks": all_perks() if catalogue.world.offers_perks else [],
        "wilds": wilds,
        "species": catalogue.casts[story_id].wild,
        "story": catalogue.stories[story_id],
        "stories": [(each, rule_of(each)) for each in catalogue.playable_stories],
        "runs_to_open": stories.RUNS_TO_OPEN,
        "twists": twists_of(run.TOP_RANK) if ranks.has_ranks(catalogue.world) else [],
        "tricks": list(map(trick, tricks.TRICKS)) if tricks.has_tricks(catalogue.world) else [],
        "one_in": rarities.ONE_IN if catalogue.world.crossroads or catalogue.cast.unusual else None,
        "most_sparks": sparks.MOST_SPARKS,
        "most_turns": MOST_TURNS,
        "most_critical_odds": MOST_CRITICAL_ODDS,
        "search_chance": catalogue.world.search_odds,
        "experience_for": {level: run.experience_for(level) for level in range(2, 6)},
        "page": page,
        "bestiary": [(each, monsters.at_home(catalogue, each)) for each in page],
    }
