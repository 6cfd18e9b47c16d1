"""The many ways of writing a rating, or that there is none."""

import re
import unicodedata

from crosstable import Refusal
from crosstable.i18n import gettext as _
from tournaments.exchange.lists.grid import folded, shortened, vocabulary

LOWEST, HIGHEST = 1, 3500

_UNRATED = vocabulary("""
    unrated, unr, ur, u/r, nr, n/r, n/a, #n/a, na, nan, none, null, nil, no, not rated, no rating, non-rated, ungraded,
    ug, unknown, tbc, tbd, new, ohne, keine, ohne dwz, ohne elo, k.a., nc, n.c., non classé, sans elo, aucun, sin elo,
    s/e, sem elo, senza elo, geen, brak, b/k, нет, б/р
""")
_LISTS = "fide|elo|dwz|uscf|us chess|ecf|cfc|knsb|nwz|nat|national|std|standard|rapid|blitz|rating|rated|rtg"
_GUESSES = "est|estimated|approx|about|ca|circa|prov|provisional"
_RATING = re.compile(
    rf"""
    (?:(?:{_LISTS}|{_GUESSES})[.:]?\ ?|[~≈*]\ ?){{0,2}}
    (?: (?P<grouped>[1-9][,.'’ ][0-9]{{3}})(?:[.,]0+)?
      | (?P<plain>[0-9]{{1,6}})(?:[.,]0{{1,2}})?
      | (?P<fractional>[0-9]{{3,4}}[.,][0-9]{{1,2}}) )
    (?: \ ?[*?]
      | (?<=[0-9]{{3}})\ ?(?: \(?(?:{_LISTS}|{_GUESSES}|[aefknpr])\.?\)?  # Its list, or estimated or provisional.
                            | \(?p[0-9]{{1,2}}\)? | /[0-9]{{1,2}} )       # US Chess: the games so far.
      | (?<=[0-9]{{3}})\ ?-\ ?[0-9]{{1,2}} | (?<=[0-9]{{4}})\ ?-\ ?[0-9]{{3}}  # DWZ: the number of events.
    )?
    """,
    re.VERBOSE,
)


def parse_rating(text: str) -> int | None:
    """None for a blank, 0, a dash or a word for "unrated". Raises `Refusal` for anything else that is no rating."""
    if means_unrated(text):
        return None
    number = written_number(text)
    if number is None or number > HIGHEST:
        message = _("“%(text)s” is not a rating. Give a number from %(lowest)s to %(highest)s, or leave it empty.")
        raise Refusal(message % {"text": shortened(text.strip()), "lowest": LOWEST, "highest": HIGHEST})
    return number or None


def means_unrated(text: str) -> bool:
    """Whether the cell says that there is no rating."""
    return not text.strip(" \t\r\n\xa0-–—−?.*/()_") or folded(text) in _UNRATED


def written_number(text: str) -> int | None:
    """The number in something written like a rating, whether or not it is in range."""
    typed = " ".join(unicodedata.normalize("NFKC", text[:100]).lower().split())
    if typed[:1] + typed[-1:] in ("()", "[]"):
        typed = typed[1:-1].strip()
    if re.fullmatch(r"[1-9][.,]([0-9]{3,9}e\+?0?3|[0-9]{2,9}e\+?0?2)", typed):  # Scientific, with no digit lost.
        return round(float(typed.replace(",", ".")))
    match = _RATING.fullmatch(typed)
    if not match:
        return None
    if match["fractional"]:
        return int(float(match["fractional"].replace(",", ".")) + 0.5)
    return int(re.sub("[^0-9]", "", match["grouped"] or match["plain"]))


def is_rating(text: str) -> bool:
    """A number that is more likely a rating than a row number or an age."""
    return 100 <= (written_number(text) or 0) <= HIGHEST
