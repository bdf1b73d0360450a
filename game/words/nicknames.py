"""The names that a companion can be given. Camps and runs store these keys, so never drop one."""

from django.utils.translation import pgettext_lazy

NICKNAMES = {"biscuit": pgettext_lazy("a pet's name", "Biscuit")}
