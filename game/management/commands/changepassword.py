import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from game.models import Account, AuditEntry
from game.models.audit import COMMAND


class Command(changepassword.Command):
    """Django's `changepassword`, with a line in the owner's log."""

    def handle(self, *arguments: Any, **options: Any) -> Any:
        outcome = super().handle(*arguments, **options)
        account = Account.objects.get_by_natural_key(options["username"] or getpass.getuser())
        AuditEntry.objects.record(COMMAND, AuditEntry.Action.PASSWORD, [account.pk])
        return outcome
