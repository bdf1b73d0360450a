"""The example on the import page, and a prompt that makes a chatbot write in its style."""

from django.utils.translation import gettext as _


def example() -> str:
    # Translators: the game must be able to read this, so keep its labels to the usual words for them.
    return _(
        "1. Which planet is nearest to the Sun?\n"
        "A) Venus\n"
        "B) Mercury\n"
        "C) Mars\n"
        "Answer: B\n"
        "Explanation: It goes round the Sun in 88 days.\n"
        "\n"
        "2. How many legs has a spider?\n"
        "Answer: 8"
    )


def chatbot_prompt() -> str:
    request = _(
        "Write 20 quiz questions about [topic] for pupils aged [age]. Give each question one right answer. Use "
        "choices, or an answer of one to three words that pupils can type. Reply in plain text, laid out exactly "
        "like this:"
    )
    return f"{request}\n\n{example()}"
