"""Names that are written from right to left, on pages and sheets that run from left to right.

Left alone, such a name draws the figures beside it into its own direction: 1–0 shows as 0–1, and a rating stands in
front of the name. The rule is applied to finished HTML, so no template or sentence has to know where its names are.
"""

import re

from django.http import HttpRequest, HttpResponse

from tournaments.server.middleware import Handler

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_MARKS = "\u0300-\u036f\u200c\u200d"
_CONTROLS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # Pasted with a name, they would steer the rest of its line.
_RIGHT_TO_LEFT_ISOLATE, _END_OF_ISOLATE = "\u2067", "\u2069"

_APOSTROPHE = "(?:['’]|&#x27;)"
_WORD = f"[{_LETTERS}][{_LETTERS}{_MARKS}]*{_APOSTROPHE}?"
_NAME = re.compile(f'{_WORD}(?:(?:[.,]? +|[-."]|&quot;)?{_WORD})*')
_CONTROL = re.compile(f"[{_CONTROLS}]")
# From the first such character to the next angle bracket, which tells whether it is in a tag or a field's value.
_STRETCH = re.compile(f"([{_LETTERS}{_CONTROLS}][^<>]*)(>|</textarea|</script)?")


def _isolate(stretch: re.Match[str]) -> str:
    if stretch[2]:
        return stretch[0]
    return _NAME.sub(rf"{_RIGHT_TO_LEFT_ISOLATE}\g<0>{_END_OF_ISOLATE}", _CONTROL.sub("", stretch[1]))


def isolate_directions(html: str) -> str:
    """Each run of right-to-left words in the text is set apart. What a form would send is left as it is.

    It takes Unicode's invisible characters, since `<bdi>` cannot stand in a title or an option, and PDFs ignore it.
    """
    return _STRETCH.sub(_isolate, html)


def isolate_names(get_response: Handler) -> Handler:
    """Middleware that applies `isolate_directions` to HTML responses.

    It skips compressed ones: those are public pages, which were treated when they were built.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html") and not response.streaming
        if is_page and not response.has_header("Content-Encoding"):
            response.content = isolate_directions(response.content.decode())
        return response

    return middleware
