RIGHT = "yes indeed"


def follow(page, attribute):
    return page.visitor.get(page.one(f"[{attribute}]")["href"])


def asked(page):
    (text,) = page.values("data-question")
    return text


def reply(page, knows=True):
    page = page.choose("answer", answer=RIGHT if knows else "no idea")
    return page.choose("continue") if page.menu == "review" else page


def play(page, knows=lambda text: True, most=100):
    """Returns the last page, and the questions in the order asked."""
    texts = []
    while page.menu == "question" and len(texts) < most:
        texts.append(asked(page))
        page = reply(page, knows(texts[-1]))
    return page, texts
