"""Django's messages that we retranslate, because its translations guess a noun's gender or use other terms."""

from django.utils.translation import gettext_noop

TRANSLATED_AGAIN = (
    gettext_noop("Save and continue editing"),
    gettext_noop("Save and add another"),
    gettext_noop("Select %s to change"),
    gettext_noop("Select %s to view"),
    gettext_noop("The {name} “{obj}” was added successfully."),
    gettext_noop("The {name} “{obj}” was changed successfully."),
    gettext_noop("The %(name)s “%(obj)s” was deleted successfully."),
)
