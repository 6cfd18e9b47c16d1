"""Jinja2, for the markup of tables and sheets: Django's templates are too slow for thousands of cells.

These templates end in `.jinja`. They hold no text for the reader, because makemessages does not look into them.
"""

import re
from collections.abc import Iterator
from functools import cache

from django.conf import settings
from django.utils.safestring import SafeString
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token, TokenStream

_LINE_BREAK_AND_INDENT = re.compile(r"\n\s*")


class JoinLines(Extension):
    """A template's line breaks and indentation print nothing. Spaces within a line are kept.

    Templates can then be laid out for reading, although table cells on paper show all their whitespace.
    """

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == TOKEN_DATA:
                yield token._replace(value=_LINE_BREAK_AND_INDENT.sub("", token.value))
            else:
                yield token


@cache
def _environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(settings.ASSETS / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=[JoinLines],
        auto_reload=settings.DEBUG,
    )


def render_jinja(template: str, **context: object) -> SafeString:
    """Render a template, escaping every value that is not marked safe."""
    html = _environment().get_template(template).render(context)
    # Quotes are written as Django writes them, which is how `isolate_directions` knows them inside a name.
    return SafeString(html.replace("&#39;", "&#x27;").replace("&#34;", "&quot;"))
