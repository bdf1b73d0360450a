"""A question of each kind that has parts, and ways to answer one from its markup."""

from tests.visitors import attributes_of, words_of

# The fields of each, a right answer, and one that is wrong in its last part.
WITH_PARTS = {
    "several": (
        {"text": "Mammals?", "right": ["Bat", "Whale"], "wrong": ["Trout"]},
        ["Bat", "Whale"],
        ["Bat"],
    ),
    "order": (
        {"text": "Oldest first.", "right": ["1066", "1492", "1789"]},
        ["1066", "1492", "1789"],
        ["1066", "1789", "1492"],
    ),
    "match": (
        {"text": "Label it.", "right": ["A => nucleus", "B => membrane"], "wrong": ["wall"]},
        ["nucleus", "membrane"],
        ["nucleus", "wall"],
    ),
    "gaps": (
        {"text": "Ils {{sont|~est}} en {{été}}."},
        ["sont", "ete"],
        ["sont", "hiver"],
    ),
}


def fill(page, texts, **options):
    """Ticks, picks or types them, as a script that knew only the documented markup would."""
    fields = {"answer": [each["value"] for each in page.all("[name=answer]") if each["data-answer"] in texts] or None}
    for part, text in zip(page.tree.css("[data-part]"), texts, strict=False):
        values = [attributes_of(each)["value"] for each in part.css("option") if words_of(each) == text]
        fields[part.attributes["name"]] = values[0] if values else text
    return page.choose("answer", **fields, **options)
