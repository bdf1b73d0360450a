"""The names of a world's things, as a sentence needs them."""

from game.languages import ENGLISH, built_in, current


def capitalised(text: str) -> str:
    at = len(text) - len(text.lstrip("¡¿"))
    return text[:at] + text[at : at + 1].upper() + text[at + 1 :]


def with_articles(name: str) -> tuple[str, ...]:
    """The English forms, such as "the bandit" and "a bandit". A capitalised name is a proper noun, and has none."""
    return (f"the {name}", f"{'an' if name[0] in 'aeiou' else 'a'} {name}") if name[0].islower() else ()


def foe_in_a_sentence(name: str) -> tuple[str, str]:
    """The foe's name with a definite and with an indefinite article, in the active language."""
    if english := with_articles(name):
        known, new = (built_in("creature", each) for each in english)
        if (known, new) != english or current() == ENGLISH:
            return known, new
    shown = built_in("creature", name)  # the gender of a teacher's own foe is unknown, so it goes with no article
    return shown, shown


def foe_title(name: str) -> str:
    return capitalised(built_in("creature", name))
