"""The templates of a turn are Jinja's, because Django's take several times as long. Their names end in `.jinja`.

Every other template is Django's, and reaches the parts that it shares with a turn through `{% jinja_macro %}`.
"""

from collections.abc import MutableMapping
from typing import Any

import jinja2
from django import template
from django.utils import translation

from game.i18n.formats import number, with_decimal_mark
from game.templatetags import question_tags
from game.templatetags.formatting import with_maths
from game.templatetags.fragments import cached_render, cached_render_each
from game.templatetags.picture_tags import picture

FILTERS: list[Any] = [cached_render, cached_render_each, number, with_decimal_mark, with_maths]
FILTERS += question_tags.FILTERS

register = template.Library()


class Environment(jinja2.Environment):
    def make_globals(self, own: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's ChainMap is copied slowly for every render and every import."""
        return {**self.globals, **(own or {})}


def environment(**options: Any) -> jinja2.Environment:
    found: Any = Environment(**options)
    found.install_gettext_translations(translation, newstyle=True)
    found.globals["picture"] = picture
    for each in FILTERS:
        found.filters[each.__name__] = each
    return found


@register.simple_tag
def jinja_macro(template_name: str, name: str, *arguments: Any, **named: Any) -> str:
    engine: Any = template.engines["jinja2"]
    return getattr(engine.env.get_template(template_name).module, name)(*arguments, **named)
