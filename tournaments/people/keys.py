"""A member's key in an exported roster, by which an edited list says whom each row is about."""

import re
from collections.abc import Iterable

# The letters in front keep a spreadsheet from taking it for a number.
_KEY = re.compile("rk-([0-9a-f]{32})", re.IGNORECASE)


def key_of(member_id: str) -> str:
    return f"rk-{member_id}"


def member_named_by(cells: Iterable[str]) -> str:
    """Return the id in whichever cell holds a key, so that its column may be moved or renamed."""
    for cell in cells:
        if found := _KEY.fullmatch(cell):
            return found[1].lower()
    return ""
