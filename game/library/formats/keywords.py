"""The headings and cell values that teachers type in question files, marked for translation."""

from django.utils.text import format_lazy
from django.utils.translation import pgettext_lazy

from game.files.spellings import Spellings
from game.models.question import kind_choices

# Translators: a number or a letter may follow these. List what teachers really type.
RIGHT = pgettext_lazy("column headings, separated by commas", "right answer, right answers, correct answer, correct")
# Translators: a number or a letter may follow these. List what teachers really type.
WRONG = pgettext_lazy(
    "column headings, separated by commas", "wrong answer, wrong answers, incorrect answer, wrong, distractor"
)
# Translators: alone, the right answer; with a number or a letter, a choice. List what teachers really type.
ANSWER = pgettext_lazy("column headings, separated by commas", "answer, answers")
# Translators: a number or a letter always follows these. List what teachers really type.
OPTION = pgettext_lazy("column headings, separated by commas", "option, choice")
# Translators: the right answer, or the back of a card. List what teachers really type.
BACK = pgettext_lazy("column headings, separated by commas", "solution, definition, back, meaning")
ANY_RIGHT = format_lazy("{}, {}, {}", RIGHT, ANSWER, BACK)

HEADINGS = Spellings(
    {
        "right": ANY_RIGHT,
        "wrong": WRONG,
        # Translators: columns that a quiz has, and the game does not need. List what teachers really type.
        "idle": pgettext_lazy(
            "column headings, separated by commas", "question number, number, time limit, seconds, points, marks"
        ),
        # Translators: one column that holds all of a question's choices.
        "options": pgettext_lazy("column headings, separated by commas", "options, choices"),
        # Translators: choice, typed or number. List what teachers really type.
        "kind": pgettext_lazy("column headings, separated by commas", "kind, type, question type"),
        # Translators: the question, or the front of a card. List what teachers really type.
        "text": pgettext_lazy(
            "column headings, separated by commas", "question, questions, question text, prompt, term, front, word"
        ),
        # Translators: a question's topic. List what teachers really type.
        "topic": pgettext_lazy("column headings, separated by commas", "topic, topics, category, subject"),
        # Translators: how far out a number may be. List what teachers really type.
        "tolerance": pgettext_lazy("column headings, separated by commas", "tolerance"),
        # Translators: such as cm. List what teachers really type.
        "unit": pgettext_lazy("column headings, separated by commas", "unit, units"),
        # Translators: what a pupil reads after a wrong answer. List what teachers really type.
        "explanation": pgettext_lazy("column headings, separated by commas", "explanation, explanations, feedback"),
        # Translators: whether capitals and accents count. List what teachers really type.
        "exact": pgettext_lazy("column headings, separated by commas", "exact"),
        # Translators: whether it is out of use. List what teachers really type.
        "retired": pgettext_lazy("column headings, separated by commas", "retired, retire, is retired"),
        # Translators: a question's picture. List what teachers really type.
        "picture": pgettext_lazy("column headings, separated by commas", "image, picture, image link"),
        # Translators: what a picture shows, for a pupil who cannot see it. List what teachers really type.
        "picture_description": pgettext_lazy("column headings, separated by commas", "picture description"),
        # Translators: a question's sound. List what teachers really type.
        "sound": pgettext_lazy("column headings, separated by commas", "sound, audio"),
    }
)
NUMBERED_HEADINGS = Spellings({"right": RIGHT, "wrong": WRONG, "option": format_lazy("{}, {}", ANSWER, OPTION)})
KINDS = Spellings(
    {
        # Translators: a kind of question. List what teachers really type.
        "choice": pgettext_lazy(
            "cell values, separated by commas",
            "choice, multiple choice, multichoice, mc, mcq, true false, true or false, quiz",
        ),
        # Translators: a kind of question. List what teachers really type.
        "typed": pgettext_lazy(
            "cell values, separated by commas",
            "typed, typing, text, text input, short answer, type answer, fill in the blank",
        ),
        # Translators: a kind of question. List what teachers really type.
        "number": pgettext_lazy("cell values, separated by commas", "number, numeric, numerical"),
        # Translators: a kind of question. List what teachers really type.
        "several": pgettext_lazy(
            "cell values, separated by commas",
            "several, checkbox, checkboxes, multiple answers, multiple response, multi select, select all",
        ),
        # Translators: a kind of question. List what teachers really type.
        "order": pgettext_lazy("cell values, separated by commas", "order, ordering, reorder, sequence"),
        # Translators: a kind of question. List what teachers really type.
        "match": pgettext_lazy("cell values, separated by commas", "match, matching, pairs"),
        # Translators: a kind of question. List what teachers really type.
        "gaps": pgettext_lazy("cell values, separated by commas", "gaps, gap, gap fill, cloze"),
    },
    kind_choices,
)
UNPLAYABLE_KINDS = Spellings(
    {
        # Translators: kinds of question that the game cannot ask. List what teachers really type.
        True: pgettext_lazy("cell values, separated by commas", "essay, open ended, poll"),
    }
)
ONE_SWITCH = Spellings(
    {
        # Translators: in the column “exact”, for a topic in which only these count.
        "accents": pgettext_lazy("cell values, separated by commas", "accents"),
        # Translators: in the column “exact”, for a topic in which only these count.
        "capitals": pgettext_lazy("cell values, separated by commas", "capitals"),
    }
)
# Translators: as in “1 and 3”.
AND = Spellings({True: pgettext_lazy("between two right answers", "and")})
