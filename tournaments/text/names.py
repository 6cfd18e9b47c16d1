"""Names as search keys, as slugs and in sentences."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from django.utils.text import slugify
from django.utils.translation import gettext as _

# Letters that Unicode does not take apart into a base and an accent. static/js/fold.js has the same table.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})
# The accents of Latin, Greek and Cyrillic, and characters that only steer how their neighbours are drawn.
_IGNORED = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u00ad\u0640\u200c-\u200f\ufe00-\ufe0f]")
_ASCII_WORD = re.compile("[a-z0-9]+")


def _is_letter(character: str) -> bool:
    """The vowel and tone marks of other scripts are letters: they are all that tells सुनील from सोनाली."""
    return character.isalnum() or unicodedata.category(character).startswith("M")


def fold(text: str) -> str:
    """Return a key without case, accents or punctuation, the same on every database: Émile sorts under E."""
    if text.isascii():
        return " ".join(_ASCII_WORD.findall(text.lower()))[:200]
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    letters = _IGNORED.sub("", decomposed).translate(_PLAIN)
    spaced = "".join(letter if _is_letter(letter) else " " for letter in letters)
    return " ".join(spaced.split())[:200]


def free_slug(name: str, taken: Collection[str], fallback: str) -> str:
    """Return a slug for the name that is not `taken`, with a number added if need be."""
    stem = slugify(fold(name))[:50].strip("-_") or fallback
    slug, count = stem, 1
    while slug in taken:
        count += 1
        slug = f"{stem}-{count}"
    return slug


def first_name_first(name: str) -> str:
    """Turn "Okafor, Ada" into "Ada Okafor", for use in a sentence."""
    return re.sub(r"^([^,(]+), ([^,(]+?)( \(.*\))?$", r"\2 \1\3", name)


def one_full_stop(sentence: str) -> str:
    """Remove the doubled full stop where a sentence ends in a name such as "Mia F."."""
    return re.sub(r"(?<!\.)\.\.(?!\.)", ".", sentence)


def join_with_and(items: Sequence[object], most: int = 8) -> str:
    """Join items as "4, 5 and 8", cut short after `most`. Items with commas are joined by semicolons."""
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words[most:] = [_("%(count)s more") % {"count": len(words) - most}]
    if len(words) < 2:
        return "".join(words)
    separator = "; " if any("," in word for word in words) else ", "
    return _("%(first)s and %(last)s") % {"first": separator.join(words[:-1]), "last": words[-1]}
