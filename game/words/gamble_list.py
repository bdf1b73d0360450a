from typing import NamedTuple

from django.utils.translation import gettext_noop


class BetWords(NamedTuple):
    label: str
    won: str
    lost: str = ""


class GambleWords(NamedTuple):
    title: str
    joke: str
    bets: dict[str, BetWords]


GAMBLE_WORDS = {
    "vending": GambleWords(
        gettext_noop("A Vending Machine"),
        gettext_noop("One packet dangles from its hook, and has done since the Romans."),
        {
            "gamble": BetWords(
                gettext_noop("Give it a thump"),
                gettext_noop("Down comes the packet, and a shower of change."),
                gettext_noop("It thumps you back."),
            ),
            "safe": BetWords(gettext_noop("Try the coin slot"), gettext_noop("Somebody forgot their change.")),
        },
    ),
    "sword": GambleWords(
        gettext_noop("A Sword in a Stone"),
        gettext_noop("A sign says: “Rightful kings only. No trainers.”"),
        {
            "gamble": BetWords(
                gettext_noop("Heave"),
                gettext_noop("It stays put, but you lift the stone."),
                gettext_noop("Something goes twang. It is you."),
            ),
            "safe": BetWords(
                gettext_noop("Read the small print"), gettext_noop("You learn a lot about stone insurance.")
            ),
        },
    ),
    "well": GambleWords(
        gettext_noop("A Wishing Well"),
        gettext_noop("It has a price list."),
        {
            "gamble": BetWords(
                gettext_noop("Make a small wish"),
                gettext_noop("You wished for a sandwich. It is a good sandwich."),
                gettext_noop("Plop."),
            ),
            "long_shot": BetWords(
                gettext_noop("Make a huge wish"),
                gettext_noop("It is granted. You are not allowed to say what."),
                gettext_noop("“Your wish is important to us. Please hold.”"),
            ),
            "safe": BetWords(gettext_noop("Fish for coins"), gettext_noop("You cancel three wishes for ponies.")),
        },
    ),
    "potion": GambleWords(
        gettext_noop("A Fizzing Flask"),
        gettext_noop("The label says “Drink me”, in a worried sort of way."),
        {
            "gamble": BetWords(
                gettext_noop("Drink it"),
                gettext_noop("You can suddenly smell numbers."),
                gettext_noop("That was the washing-up liquid."),
            ),
            "safe": BetWords(
                gettext_noop("Just sniff it"), gettext_noop("It clears your head, and most of your nose.")
            ),
        },
    ),
    "bees": GambleWords(
        gettext_noop("A Spelling Bee"),
        gettext_noop("And four thousand of its relations."),
        {
            "gamble": BetWords(
                gettext_noop("Reach for the honey"), gettext_noop("Sweet. S-W-E-E-T."), gettext_noop("Ow. O-W-W-W.")
            ),
            "safe": BetWords(gettext_noop("Lick the drips"), gettext_noop("Undignified, but sticky.")),
        },
    ),
    "chest": GambleWords(
        gettext_noop("A Suspicious Chest"),
        gettext_noop("It is holding its breath."),
        {
            "gamble": BetWords(
                gettext_noop("Open it"),
                gettext_noop("Treasure! The chest is as surprised as you are."),
                gettext_noop("Teeth. Of course it was teeth."),
            ),
            "safe": BetWords(gettext_noop("Look underneath"), gettext_noop("Its pocket money is under there.")),
        },
    ),
    "piano": GambleWords(
        gettext_noop("The Hall Piano"),
        gettext_noop("Eighty-eight keys, of which eleven work."),
        {
            "gamble": BetWords(
                gettext_noop("Play Chopsticks"),
                gettext_noop("Polite applause."),
                gettext_noop("You find the other seventy-seven."),
            ),
            "long_shot": BetWords(
                gettext_noop("Play a concerto"),
                gettext_noop("Grown monsters weep."),
                gettext_noop("The lid comes down, on purpose."),
            ),
            "safe": BetWords(gettext_noop("Hum along"), gettext_noop("You feel calm, and slightly flat.")),
        },
    ),
    "sphinx": GambleWords(
        gettext_noop("A Bored Sphinx"),
        gettext_noop("It has run out of riddles, so it tosses a coin."),
        {
            "gamble": BetWords(
                gettext_noop("Call heads"),
                gettext_noop("Heads. It tells you the secret of long division."),
                gettext_noop("Tails. It charges for the lesson."),
            ),
            "safe": BetWords(
                gettext_noop("Ask about its day"), gettext_noop("Four hours later, you know a lot about sand.")
            ),
        },
    ),
    "slide": GambleWords(
        gettext_noop("A Very Tall Slide"),
        gettext_noop("There is snow at the top."),
        {
            "gamble": BetWords(
                gettext_noop("Go head first"),
                gettext_noop("Wheeeee! You land on your feet, somehow."),
                gettext_noop("You go head first all the way."),
            ),
            "safe": BetWords(gettext_noop("Take the steps down"), gettext_noop("The little ones admire your courage.")),
        },
    ),
    "penalty": GambleWords(
        gettext_noop("A Penalty Kick"),
        gettext_noop("The goalkeeper is an octopus."),
        {
            "gamble": BetWords(
                gettext_noop("Low and hard"),
                gettext_noop("Goal! It had all eight arms the wrong way."),
                gettext_noop("Saved, and returned to your face."),
            ),
            "long_shot": BetWords(
                gettext_noop("Overhead kick"),
                gettext_noop("They will show that one for years."),
                gettext_noop("They will show that one for years, for the wrong reasons."),
            ),
            "safe": BetWords(gettext_noop("Watch the others"), gettext_noop("You learn eight ways not to do it.")),
        },
    ),
    "lamp": GambleWords(
        gettext_noop("A Dented Lamp"),
        gettext_noop("The genie works part-time."),
        {
            "gamble": BetWords(
                gettext_noop("Rub it"),
                gettext_noop("“Thicker skin? Done. Now go away.”"),
                gettext_noop("“I am on my LUNCH.”"),
            ),
            "safe": BetWords(gettext_noop("Hand it in"), gettext_noop("There was a reward.")),
        },
    ),
    "van": GambleWords(
        gettext_noop("An Ice-Cream Van"),
        gettext_noop("It plays its tune, so it may have run out."),
        {
            "gamble": BetWords(
                gettext_noop("Order the Everything"),
                gettext_noop("It has nine flakes. You grow a size."),
                gettext_noop("It falls off. You eat the cone."),
            ),
            "safe": BetWords(
                gettext_noop("Ask for a sample"), gettext_noop("The spoon is very small, but so is the price.")
            ),
        },
    ),
    "bin": GambleWords(
        gettext_noop("The Lost-Property Bin"),
        gettext_noop("Something at the bottom has evolved."),
        {
            "gamble": BetWords(
                gettext_noop("Dive in"),
                gettext_noop("Nobody has claimed any of this since 1974."),
                gettext_noop("The PE kit fights back."),
            ),
            "safe": BetWords(gettext_noop("Sew in name tags"), gettext_noop("A grateful nation thanks you.")),
        },
    ),
    "library": GambleWords(
        gettext_noop("The Top Shelf"),
        gettext_noop("The book that you need is always up there."),
        {
            "gamble": BetWords(
                gettext_noop("Climb for it"),
                gettext_noop("Got it. You could not put it down, or climb down."),
                gettext_noop("It hits you. So do volumes 2 to 9."),
            ),
            "safe": BetWords(gettext_noop("Flop on a beanbag"), gettext_noop("You read nothing, very restfully.")),
        },
    ),
    "raffle": GambleWords(
        gettext_noop("A Raffle"),
        gettext_noop("Top prize: gold. Second prize: the same bath salts as last year."),
        {
            "gamble": BetWords(
                gettext_noop("Buy a pink ticket"),
                gettext_noop("Pink 42! That is you!"),
                gettext_noop("Pink 43. So close, and so meaningless."),
            ),
            "long_shot": BetWords(
                gettext_noop("Buy a golden ticket"),
                gettext_noop("It wins! Somebody faints."),
                gettext_noop("You do not even get the bath salts."),
            ),
            "safe": BetWords(gettext_noop("Help fold tickets"), gettext_noop("You are thanked in the newsletter.")),
        },
    ),
    "bus": GambleWords(
        gettext_noop("A Bus Stop"),
        gettext_noop("The timetable just says “maybe”."),
        {
            "gamble": BetWords(
                gettext_noop("Wait for the bus"),
                gettext_noop("Three come at once. You nap in all of them."),
                gettext_noop("It comes. It is full. It waves."),
            ),
            "safe": BetWords(gettext_noop("Walk"), gettext_noop("It builds character, and calves.")),
        },
    ),
    "kite": GambleWords(
        gettext_noop("A Kite in a Storm"),
        gettext_noop("For science, apparently."),
        {
            "gamble": BetWords(
                gettext_noop("Hold the string"),
                gettext_noop("You discover electricity, and look wonderful."),
                gettext_noop("Electricity discovers you."),
            ),
            "safe": BetWords(gettext_noop("Untangle the tail"), gettext_noop("Your fingers learn some new tricks.")),
        },
    ),
    "coach": GambleWords(
        gettext_noop("A PE Teacher"),
        gettext_noop("He has seen you. It is too late to have forgotten your kit."),
        {
            "gamble": BetWords(
                gettext_noop("Run one lap"), gettext_noop("You feel oddly well. Tell nobody."), gettext_noop("Stitch.")
            ),
            "long_shot": BetWords(
                gettext_noop("Do the cross-country"),
                gettext_noop("You come back a legend, and mostly mud."),
                gettext_noop("You are found on Thursday."),
            ),
            "safe": BetWords(gettext_noop("Hand out the oranges"), gettext_noop("One for them, one for you.")),
        },
    ),
    "soup": GambleWords(
        gettext_noop("Soup of the Day"),
        gettext_noop("Nobody will say which day."),
        {
            "gamble": BetWords(
                gettext_noop("Have a bowl"),
                gettext_noop("It is full of iron. You can hear it clank."),
                gettext_noop("It was a Tuesday. In March."),
            ),
            "safe": BetWords(gettext_noop("Bottle it"), gettext_noop("Your companion will drink anything.")),
        },
    ),
    "door": GambleWords(
        gettext_noop("The Staff-Room Door"),
        gettext_noop("No pupil has ever seen inside."),
        {
            "gamble": BetWords(
                gettext_noop("Sneak in"),
                gettext_noop("So this is where the good biscuits are."),
                gettext_noop("“Can I help you?” There is a fine."),
            ),
            "safe": BetWords(gettext_noop("Listen at the keyhole"), gettext_noop("They have first names!")),
        },
    ),
}
