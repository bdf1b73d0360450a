"""The admin for accounts and classes, for the site's owner only. Teachers manage pupils from the class page."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from game.accounts import custody, lockouts
from game.accounts.school import identities
from game.admin import columns
from game.admin.base import ArchiveFilter, UnloggedAdmin, editor
from game.classes.deleting import delete_accounts
from game.i18n.formats import number
from game.library import sharing
from game.models import Account, Classroom, Player, Topic
from game.rosters import slips
from game.rosters.offers import MOST_NAMES
from game.upkeep.erasing import about_backups
from game.web import addresses
from game.web.long_work import is_post, long_work, posts
from game.web.merging import MergingForm
from game.web.responses import link
from game.web.tickets import password_marks, ticket_of


class OwnersAdmin(UnloggedAdmin):
    form = MergingForm

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        derived = ["is_staff"] if isinstance(obj, Account) else []
        obj.save(update_fields=[*form.changed_data, *derived])


def _protected(accounts: list[Account], request: HttpRequest) -> list[str]:
    """What prevents their deletion."""
    classes = [_("The class {name}").format(name=each) for each in Classroom.objects.filter(teacher__in=accounts)]
    return classes + ([_("Your own account")] if request.user in accounts else [])


class AccountAdmin(OwnersAdmin):
    named_after_a_person = True
    list_display = [columns.username, "is_staff", "is_superuser", "is_active", "managed_by"]
    list_filter = ["is_staff", "is_active"]
    list_select_related = ["managed_by"]
    search_fields = ["username"]
    ordering = ["key"]
    fields = ["username", "is_active", "is_staff", "is_superuser", "managed_by", "stored_data"]
    actions = ["new_passwords", "lift_lockouts", "merge"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # The last owner must not be able to lock everybody out.
        return ["stored_data", *(("is_active", "is_staff", "is_superuser") if obj == request.user else ())]

    @admin.display(description=gettext_lazy("stored data"))
    def stored_data(self, account: Account) -> str:
        return link(reverse("pupil_data", args=[account.pk]), _("Download this pupil’s data"))

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        is_released = (obj.is_staff or obj.is_superuser) and custody.is_in_care(Account.objects.get(pk=obj.pk))
        super().save_model(request, obj, form, change)
        if is_released:
            custody.release(obj)
            identities.unlink(obj)
            obj.set_unusable_password()
            obj.save(update_fields=["managed_by", "card", "password"])
            text = _("A teacher may have known this account’s password, so that has ended. Give it a new one.")
            messages.warning(request, text)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        accounts = list(objs)
        runs = Player.objects.filter(account__in=accounts).count()
        counts = {self.opts.verbose_name_plural: len(accounts), Player._meta.verbose_name_plural: runs}
        if topics := Topic.objects.filter(owner__in=accounts).count():
            counts[Topic._meta.verbose_name_plural] = topics
        return list(map(columns.username, accounts)), counts, set(), _protected(accounts, request)

    @long_work(is_post)
    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        account = self.get_object(request, object_id) if request.POST else None
        if account and self.has_delete_permission(request, account) and not _protected([account], request):
            # Django's view would hold one transaction, and block play, until every run had gone.
            self.delete_model(request, account)
            return self.response_delete(request, account.username, account.pk)
        return super().delete_view(request, object_id, {"about_backups": about_backups()})

    @long_work(posts(lambda request: request.POST.get("post") and request.POST.get("action") == "delete_selected"))
    def changelist_view(self, *args: Any, **kwargs: Any) -> Any:
        return super().changelist_view(*args, **kwargs)

    def delete_model(self, request: HttpRequest, obj: Account) -> None:
        delete_accounts(Account.objects.filter(pk=obj.pk), editor(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Account]) -> None:
        delete_accounts(queryset, editor(request))

    @admin.action(description=gettext_lazy("Give new passwords, shown once"))
    def new_passwords(self, request: HttpRequest, queryset: QuerySet[Account]) -> HttpResponse | None:
        accounts = list(queryset.exclude(pk=editor(request).pk)[: MOST_NAMES + 1])
        if not 0 < len(accounts) <= MOST_NAMES:
            text = ngettext(
                "Choose from 1 to {most} account other than your own.",
                "Choose from 1 to {most} accounts other than your own.",
                MOST_NAMES,
            )
            messages.error(request, text.format(most=number(MOST_NAMES)))
            return None
        # “Select all” includes accounts on other pages, for which the form has no password fingerprints.
        marks = {each.pk: slips.fingerprint(each) for each in accounts} | password_marks(request)
        batch = slips.replace(accounts, slips.Order(ticket_of(request)), marks, editor(request))
        with_links = batch.with_links(addresses.site_address(request))
        return self.page(request, "passwords", _("New passwords"), batch=batch, slips=with_links)

    @admin.action(description=gettext_lazy("Lift lockouts"))
    def lift_lockouts(self, request: HttpRequest, queryset: QuerySet[Account]) -> None:
        lockouts.lift(queryset.values_list("username", flat=True))
        messages.success(request, _("They can try to log in again."))

    @admin.action(description=gettext_lazy("Merge two accounts of one pupil"))
    def merge(self, request: HttpRequest, queryset: QuerySet[Account]) -> HttpResponse | None:
        if len(accounts := queryset.order_by("pk")[:3]) != 2 or any(each.is_staff for each in accounts):
            messages.error(request, _("Choose two pupils’ accounts."))
            return None
        return redirect("merge", *(each.pk for each in accounts))


class ClassroomAdmin(OwnersAdmin):
    """For handing a class to another teacher."""

    list_display = ["name", columns.teacher, "class_page"]
    list_filter = [ArchiveFilter]
    list_select_related = ["teacher"]
    search_fields = ["name"]
    fields = ["name", "teacher"]
    actions = None

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # delete it from the class page, which says what else will be deleted

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        obj.co_teachers.remove(obj.teacher_id)
        sharing.keep_copies(classroom=obj)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        teachers, widget = Account.objects.filter(is_staff=True), forms.Select({"translate": "no"})
        return super().formfield_for_foreignkey(db_field, request, queryset=teachers, widget=widget)

    @admin.display(description=gettext_lazy("class page"))
    def class_page(self, classroom: Classroom) -> str:
        return link(reverse("class", args=[classroom.pk]), pgettext("button", "Open"))
