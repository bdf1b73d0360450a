"""The teacher's side of picture login: the pupils' pictures to print, and letting a child try again."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.accounts import custody, picture_keys
from game.models import AuditEntry, Classroom
from game.web.access import account_of
from game.web.responses import done
from game.web.teacher_access import class_view, membership_or_404
from game.web.tickets import only_once
from game.words.names import naming


@class_view
@require_safe
def picture_sheet(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    teacher = account_of(request)
    picture_keys.check_is_on(classroom)
    picture_keys.hand_out(classroom, teacher)
    keys = [key for key in picture_keys.keys_in(classroom) if custody.may_manage(teacher, key.account)]
    shown = {key.account_id for key in keys}
    context = {
        "classroom": classroom,
        "keys": [(key, [(each, picture_keys.PICTURES[each]) for each in key.pictures]) for key in keys],
        "others": [each for each in classroom.pupils() if each.pk not in shown],
    }
    return render(request, "rosters/picture_sheet.html", context)


@class_view
@require_POST
def change_pictures(request: HttpRequest, classroom: Classroom, account_id: int) -> HttpResponse:
    pupil = membership_or_404(classroom, account_id).account
    # Unlocking is restricted too, or a teacher whose class the pupil merely joined could try every choice.
    if not custody.may_manage(account_of(request), pupil):
        raise PermissionDenied
    if request.POST.get("action") != "replace":
        picture_keys.unlock(pupil)
        return done(request, classroom, naming(_("{name} can try to log in again."), name=pupil.username))
    with only_once(request):
        picture_keys.replace(pupil)
        AuditEntry.objects.record(account_of(request), AuditEntry.Action.PICTURES, [pupil.pk], classroom)
    return done(request, classroom, naming(_("{name} has new pictures."), name=pupil.username), "picture_sheet")
