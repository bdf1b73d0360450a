from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

TWISTS = (
    gettext_noop("Pedlars charge 25% more."),
    gettext_noop("Monsters have 10% more HP."),
    gettext_noop("A campfire restores 25% less Health."),
    gettext_noop("Bosses have 10% more HP."),
    gettext_noop("Monsters lose patience a round sooner, and bosses three."),
    gettext_noop("Foes carry 20% less gold."),
    gettext_noop("You can hold one spark fewer."),
    gettext_noop("Beating a boss restores only half of your lost Health."),
    gettext_noop("Monsters and bosses have 1 more power."),
    gettext_noop("The last boss has another 20% more HP."),
)


def rank_name(rank: int) -> str:
    return _("Challenge rank {rank}").format(rank=rank) if rank else _("No twists")


def twists_of(rank: int) -> list[str]:
    return [_(each) for each in TWISTS[:rank]]
