"""Keyed hashes that must be recognised after a restore on another machine, or a change of the secret key.

Each purpose has a key of its own, derived from the secret key, and the database keeps every such key that the site has
had. Unlike the secret key, these keys cannot sign a session or reveal the password on a slip.
"""

import hashlib
import hmac

from django.conf import settings
from django.db import transaction

from game.models import LastingKeys

LIST_NAME, CLASS_CODE = "class list", "class code"
LENGTH = 12


def digest(key: str, text: str) -> str:
    return hmac.new(bytes.fromhex(key), text.encode(), "sha256").hexdigest()[:LENGTH]


def current_key(purpose: str) -> str:
    """Derives the key as Django's `salted_hmac` does, so that digests made by release 1.1 still match."""
    return hashlib.sha256(f"{purpose}{settings.SECRET_KEY}".encode()).hexdigest()


def every_key(purpose: str) -> set[str]:
    stored = LastingKeys.objects.filter(purpose=purpose).values_list("keys", flat=True).first()
    return {current_key(purpose), *(stored or ())}


@transaction.atomic
def store_current_keys() -> None:
    """Keys are added and never replaced, so that a command run with the wrong secret key does no harm."""
    for purpose in (LIST_NAME, CLASS_CODE):
        row, _is_new = LastingKeys.objects.select_for_update().get_or_create(purpose=purpose)
        if current_key(purpose) not in row.keys:
            row.keys.append(current_key(purpose))
            row.save()
