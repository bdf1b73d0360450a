import re
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from game.text import fold, is_far_too_long, loose, tidy, validate_account_name

LONGEST_NAME = 40
SLIP_PASSWORD = re.compile("[a-z]{3,5}[2-9]{3}[a-z]{3,5}")
AIDS_OF_THE_YOUNGEST = ("larger", "aloud")
NAME_TAKEN: Any = gettext_lazy("Somebody already has that name. Try adding a number.")


class AccountManager(BaseUserManager["Account"]):
    def matching_name(self, typed: str) -> list["Account"]:
        """The account with this name, or else the loose matches. Only names from early releases can match several."""
        if is_far_too_long(typed, LONGEST_NAME) or "\0" in typed:  # PostgreSQL refuses to look for a NUL
            return []
        key = fold(typed)
        found = list(self.filter(Q(key=key) | Q(loose_key=loose(typed))) if key else [])
        return [account for account in found if account.key == key] or found

    def named(self, typed: str) -> "Account | None":
        found = self.matching_name(typed)
        return found[0] if len(found) == 1 else None

    def get_by_natural_key(self, username: str | None) -> "Account":
        if account := self.named(username or ""):
            return account
        raise self.model.DoesNotExist

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Account":
        account = self.model(username=username, **fields)
        account.set_password(password)
        account.save()
        return account

    def create_superuser(self, username: str, password: str | None = None) -> "Account":
        return self.create_user(username, password, is_staff=True, is_superuser=True)


class Account(AbstractBaseUser):
    """A name and a password. There is no email, real name or history of logins."""

    username = models.CharField(
        gettext_lazy("account name"),
        max_length=LONGEST_NAME,
        unique=True,
        validators=[validate_account_name],
        error_messages={"unique": NAME_TAKEN},
    )
    key = models.TextField(unique=True, editable=False)
    loose_key = models.TextField(db_index=True, editable=False, default="")
    is_active = models.BooleanField(gettext_lazy("can log in"), default=True)
    is_staff = models.BooleanField(gettext_lazy("teacher"), default=False)
    is_superuser = models.BooleanField(gettext_lazy("owner"), default=False)
    managed_by = models.ForeignKey(
        "Classroom",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="managed_accounts",
        verbose_name=gettext_lazy("managed by"),
        help_text=gettext_lazy("The class that made this account. Its teacher can reset or delete it."),
    )
    # `title` and `portrait` each hold the key of the badge that unlocked them.
    title = models.CharField(max_length=20, blank=True, editable=False)
    portrait = models.CharField(max_length=20, blank=True, editable=False)
    language = models.CharField(max_length=12, blank=True, editable=False)  # if blank, the class's or the browser's
    reading = models.JSONField(default=list, blank=True, editable=False)  # the keys of the reading aids that are on
    look = models.JSONField(default=dict, blank=True, editable=False)  # the hero's: see `art.heroes.CHOICES`
    sounds = models.BooleanField(default=False, editable=False)
    card = models.CharField(max_length=64, blank=True, db_index=True, editable=False)  # a hash of its secret
    withdrawals = models.IntegerField(default=0, editable=False)  # how often a card, pictures or a link have ended
    used_on = models.DateField(default=timezone.localdate, editable=False)  # the day of its last login

    last_login = None
    is_among_youngest = False  # whether one of their classes has that setting. Only a request's own user has it set

    objects: ClassVar[AccountManager] = AccountManager()
    USERNAME_FIELD = "username"
    NAME_FIELDS = ("username", "key", "loose_key")

    class Meta:
        verbose_name = gettext_lazy("account")
        verbose_name_plural = gettext_lazy("accounts")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.set_name(self.username)
        self.is_staff = self.is_staff or self.is_superuser
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], *self.NAME_FIELDS}
        super().save(*args, **kwargs)

    def set_name(self, name: str) -> None:
        self.username = tidy(name)
        self.key, self.loose_key = fold(self.username), loose(self.username)

    def check_password(self, raw_password: str) -> bool:
        """Forgives the spaces that pasting or a tablet adds. In a slip's password, capitals and gaps do not count."""
        as_on_a_slip = "".join(raw_password.lower().split())
        forgiven = as_on_a_slip if SLIP_PASSWORD.fullmatch(as_on_a_slip) else raw_password.strip()
        return any(map(super().check_password, dict.fromkeys((raw_password, raw_password.strip(), forgiven))))

    @property
    def aids(self) -> list[str]:
        """The reading aids that are on: their own, and their class's."""
        return [*self.reading, *AIDS_OF_THE_YOUNGEST] if self.is_among_youngest and not self.is_staff else self.reading

    def clean(self) -> None:
        """Refuses a name that loosely matches another, since Zoë may log in as Zoe. Existing clashes may stay."""
        self.username = tidy(self.username)
        clash = Q(key=fold(self.username))
        if loose(self.username) != self.loose_key:
            clash |= Q(loose_key=loose(self.username))
        if Account.objects.filter(clash).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})

    # Django's per-model permissions are unused: what a teacher may reach follows from their classes.
    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_superuser

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_superuser


class Invitation(models.Model):
    """A one-time link that makes a teacher or the owner. Only a hash of the link is kept."""

    digest = models.CharField(max_length=64, unique=True)
    for_owner = models.BooleanField(default=False)
    printed_by = models.TextField(blank=True)  # the server that printed the link, if there can be several
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return "Invitation for " + ("the owner" if self.for_owner else "a teacher")


class Tally(models.Model):
    """An expiring counter of recent events. It is in the database so that all servers share it."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.expires_at}"
