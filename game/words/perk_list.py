from typing import NamedTuple

from django.utils.translation import gettext_noop


class PerkWords(NamedTuple):
    name: str
    rule: str
    joke: str


PERK_WORDS = {
    "riposte": PerkWords(
        gettext_noop("Spiky Shield"),
        gettext_noop("Blocking a blow strikes back, for your Strength."),
        gettext_noop("Hugs are no longer offered."),
    ),
    "jam_jar": PerkWords(
        gettext_noop("Jam Jar"),
        gettext_noop("Hold a fourth spark, and light one when you meet a boss."),
        gettext_noop("With air holes, of course."),
    ),
    "tag_team": PerkWords(
        gettext_noop("Tag Team"),
        gettext_noop("Your companion joins duels, and hits every round while it is awake."),
        gettext_noop("It has been practising on your socks."),
    ),
    "gold_star": PerkWords(
        gettext_noop("Gold Star"),
        gettext_noop("Each right answer heals 2 Health."),
        gettext_noop("The stickers were medicine all along."),
    ),
    "brainwave": PerkWords(
        gettext_noop("Brainwave"),
        gettext_noop("Each right answer restores 2 Mana."),
        gettext_noop("Please switch off your head when leaving the room."),
    ),
    "early_bird": PerkWords(
        gettext_noop("Early Bird"),
        gettext_noop("Your blow in a fight’s first round is doubled."),
        gettext_noop("The worm has asked for a later slot."),
    ),
    "deadline": PerkWords(
        gettext_noop("Deadline"),
        gettext_noop("At a third of your Health or less, blows deal half as much again."),
        gettext_noop("You do your best work on the bus."),
    ),
    "straw": PerkWords(
        gettext_noop("Bendy Straw"),
        gettext_noop("Using an item no longer costs the round."),
        gettext_noop("The slurping counts as a war cry."),
    ),
    "run_up": PerkWords(
        gettext_noop("Long Run-Up"),
        gettext_noop("After you defend, your next blow deals half as much again."),
        gettext_noop("You start from the car park."),
    ),
    "hand_up": PerkWords(
        gettext_noop("Hand Up"),
        gettext_noop("A blow with a spark stops a heavy blow before it lands."),
        gettext_noop("“Miss! Miss! Miss!” And it does."),
    ),
    "tin_opener": PerkWords(
        gettext_noop("Tin Opener"),
        gettext_noop("A monster on guard has no armour, and takes half as much again."),
        gettext_noop("May contain monster."),
    ),
    "night_light": PerkWords(
        gettext_noop("Night Light"),
        gettext_noop("Each spark that you hold takes 2 off every blow at you."),
        gettext_noop("You are not scared. It is for reading."),
    ),
    "seconds": PerkWords(
        gettext_noop("Seconds"),
        gettext_noop("Each monster that you beat restores 5 Health and 1 Mana."),
        gettext_noop("It was not going to finish that."),
    ),
    "piggy_bank": PerkWords(
        gettext_noop("Piggy Bank"),
        gettext_noop("Blows deal 1 more for every 500 gold that you carry, up to 5."),
        gettext_noop("Money talks. Yours mostly clonks."),
    ),
    "sick_note": PerkWords(
        gettext_noop("Note from Home"),
        gettext_noop("Once, when you fall, get up with a fifth of your Health."),
        gettext_noop("“Please excuse my child from being defeated.”"),
    ),
    "haggler": PerkWords(
        gettext_noop("Haggler"),
        gettext_noop("Pedlars charge you half."),
        gettext_noop("You offer half. They weep. Everyone enjoys it."),
    ),
    "camper": PerkWords(
        gettext_noop("Happy Camper"),
        gettext_noop("You rest as soon as you reach a campfire, and still get your choice."),
        gettext_noop("You can sleep and do press-ups at once."),
    ),
    "clover": PerkWords(
        gettext_noop("Lucky Clover"),
        gettext_noop("Every gamble is the better of two tries."),
        gettext_noop("The fourth leaf is stapled on."),
    ),
    "rambler": PerkWords(
        gettext_noop("Rambler"),
        gettext_noop("Each step that risks an ambush restores 10 Health and 4 Mana."),
        gettext_noop("Are we nearly there yet? You hope not."),
    ),
    "walkies": PerkWords(
        gettext_noop("Walkies"),
        gettext_noop("Each creature that you catch adds 3 to your greatest Health."),
        gettext_noop("All those leads are excellent exercise."),
    ),
    "follow_through": PerkWords(
        gettext_noop("Follow Through"),
        gettext_noop("Slash with Sword costs no Mana against a monster that is off balance."),
        gettext_noop("Subtlety is for people with smaller swords."),
    ),
    "stubborn": PerkWords(
        gettext_noop("Stubborn"),
        gettext_noop("Each blow that you take without defending gives you 1 Mana."),
        gettext_noop("No, it did not hurt. Those are victory tears."),
    ),
    "bad_dreams": PerkWords(
        gettext_noop("Bad Dreams"),
        gettext_noop("A sleeping monster takes a third more damage."),
        gettext_noop("It is in an exam, and has forgotten its trousers."),
    ),
    "power_nap": PerkWords(
        gettext_noop("Power Nap"),
        gettext_noop("Sleeping Powder also heals you 5 Health."),
        gettext_noop("You only breathed in a zzzzz."),
    ),
    "static": PerkWords(
        gettext_noop("Static Charge"),
        gettext_noop("While you hold a spark, a spell costs 1 Mana."),
        gettext_noop("Your hair may never lie flat again."),
    ),
    "umbrella": PerkWords(
        gettext_noop("Mana Umbrella"),
        gettext_noop("While half of your Mana is left, every blow at you deals 3 less."),
        gettext_noop("Unlucky indoors, but mainly for them."),
    ),
    "sharp_elbows": PerkWords(
        gettext_noop("Sharp Elbows"),
        gettext_noop("A theft also lands a blow, for twice your Strength."),
        gettext_noop("Learnt in the dinner queue."),
    ),
    "short_cut": PerkWords(
        gettext_noop("Short Cut"),
        gettext_noop("Sneak By earns the whole reward."),
        gettext_noop("You were there in spirit."),
    ),
}
