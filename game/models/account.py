from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models

from game.text import fold, tidy, validate_account_name

NAME_TAKEN = "Somebody already has that name. Try adding a number."


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        return self.get(key=fold(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Account":
        account = self.model(username=username, **fields)
        account.set_password(password)
        account.save()
        return account

    def create_superuser(self, username: str, password: str | None = None) -> "Account":
        return self.create_user(username, password, is_staff=True, is_superuser=True)


class Account(AbstractBaseUser):
    """A name and a password. There is no email, real name or record of logins."""

    username = models.CharField(
        "account name",
        max_length=40,
        unique=True,
        validators=[validate_account_name],
        error_messages={"unique": NAME_TAKEN},
    )
    key = models.TextField(unique=True, editable=False)
    is_active = models.BooleanField("can log in", default=True)
    is_staff = models.BooleanField("teacher", default=False)
    is_superuser = models.BooleanField("owner", default=False)
    managed_by = models.ForeignKey(
        "Classroom",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="managed_accounts",
        help_text="The class that made this account. Its teacher can reset or delete it.",
    )
    # Each is the key of the badge that unlocked it.
    title = models.CharField(max_length=20, blank=True, editable=False)
    portrait = models.CharField(max_length=20, blank=True, editable=False)
    last_login = None

    objects: ClassVar[AccountManager] = AccountManager()
    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = tidy(self.username)
        self.key = fold(self.username)
        self.is_staff = self.is_staff or self.is_superuser
        super().save(*args, **kwargs)

    def clean(self) -> None:
        self.username = tidy(self.username)
        if Account.objects.filter(key=fold(self.username)).exclude(pk=self.pk).exists():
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
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return "Invitation for " + ("the owner" if self.for_owner else "a teacher")


class Tally(models.Model):
    """How often something happened lately. It is in the database so that all servers share it."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.expires_at}"
