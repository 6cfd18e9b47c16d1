"""Reading a page as its visitor does, and the addresses of all public pages."""

import re
from html import unescape

from tournaments.addresses import url_of


def text(page):
    """The words of a response's body, or of a piece of HTML."""
    html = page if isinstance(page, str) else page.text.partition("</head>")[2] or page.text
    joined = re.sub(r"</?(a|b|span|mark|abbr|s)\b[^>]*>", "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", joined)).split())


def cells(page):
    """The cells of the first table's rows, as HTML."""
    body = page.text.partition("<tbody>")[2].partition("</tbody>")[0]
    rows = re.findall(r"<tr.*?</tr>", body, re.S)
    return [[cell for _tag, cell in re.findall(r"<(t[dh])\b[^>]*>(.*?)</\1>", row, re.S)] for row in rows]


def rows(page):
    """The same as words, without the small print."""
    return [[text(re.sub(r"<small.*?</small>", "", cell, flags=re.S)) for cell in row] for row in cells(page)]


def link(html):
    return unescape(re.search(r'href="([^"]+)"', html)[1])


def event_url(day, route, **query):
    return url_of(route, day.event, **query)


def event_pages(day, name="Ann"):
    entry = day.entry(name).id
    return [
        event_url(day, "public_event"),
        event_url(day, "hall"),
        event_url(day, "public_find", q="a"),
        event_url(day, "public_find", cards="", follow=entry),
        *(day.url(f"public_{page}") for page in ("section", "pairings", "standings", "crosstable", "embed")),
        day.url("public_pairings", show="names"),
        day.url("public_standings", show="ratings"),
        day.url("public_player", entry),
        day.url("public_why", entry),
        *(day.url("public_working", entry, of=of) for of in (1, "performance", "rating")),
    ]


def all_pages(day, name="Ann"):
    return [url_of("public_club", day.event.club), "/calculator", *event_pages(day, name)]
