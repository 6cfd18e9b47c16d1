"""FIDE's list as XML."""

from collections.abc import Iterator
from functools import partial
from typing import IO
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from defusedxml import DTDForbidden
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.exchange.lists.ratings import HIGHEST
from tournaments.exchange.ratings.fide_text import SEXES, birth_year, is_fide_id, tidy_name, title_of
from tournaments.exchange.ratings.listed import ListedPlayer, Skipped
from tournaments.exchange.safe_xml import root_tag

_CHUNK = 64 * 1024
_LONGEST_PLAYER = 8  # In chunks. Without a limit, one endless element would fill the memory.


def _check_prologue(head: bytes) -> None:
    try:
        root = root_tag(head, forbid_dtd=True)
    except DTDForbidden:
        raise Refusal(_("The file declares a document type or XML entities, which are not accepted.")) from None
    if root != "playerslist":
        raise _not_a_list()


def _not_a_list() -> Refusal:
    return Refusal(_("This XML document is not a FIDE rating list."))


def _elements(stream: IO[bytes]) -> Iterator[Element]:
    """The root's children, each forgotten once it has been handed over."""
    head = stream.read(_CHUNK).lstrip(b" \t\r\n")
    _check_prologue(head)
    builder = TreeBuilder()
    document = builder.start("document", {})  # Gives access to the root while it is still being built.
    parser = XMLParser(target=builder)
    parser.feed(head)
    root, barren = document[0], 0
    for chunk in iter(partial(stream.read, _CHUNK), b""):
        parser.feed(chunk)
        barren = 0 if len(root) > 1 else barren + 1
        if barren > _LONGEST_PLAYER:
            raise _not_a_list()
        yield from root[:-1]
        del root[:-1]
    parser.close()
    yield from root


def _rating(text: str | None) -> int | None:
    rating = int(text) if text and not text.isspace() else 0
    if not 0 <= rating <= HIGHEST:
        raise ValueError(text)
    return rating or None


def _listed(player: Element) -> ListedPlayer | None:
    def text(tag: str) -> str:
        return player.findtext(tag, "").strip()

    fide_id = text("fideid").lstrip("0")
    try:
        standard, rapid, blitz = (_rating(player.findtext(tag)) for tag in ("rating", "rapid_rating", "blitz_rating"))
    except ValueError:
        return None
    person = (tidy_name(text("name")), text("country")[:3], SEXES.get(text("sex"), ""))
    title, birth = title_of(text("title"), text("w_title")), birth_year(text("birthday"))
    found = ListedPlayer(fide_id, "", *person, title, standard, rapid, blitz, birth, inactive=int("i" in text("flag")))
    return found if is_fide_id(fide_id) else None


def read_fide_xml(stream: IO[bytes], skipped: Skipped) -> Iterator[ListedPlayer]:
    """Yield the list's players, and note in `skipped` those that were not understood."""
    try:
        for number, element in enumerate(_elements(stream), 1):
            if player := _listed(element):
                yield player
            else:
                skipped.add(number)
    except ParseError as error:
        line, _column = error.position
        message = _("The XML is cut short or damaged at line %(line)s. Download the list again.")
        raise Refusal(message % {"line": line}) from None
    except (LookupError, ValueError):
        raise Refusal(_("The XML declares an encoding that cannot be read. Save it as UTF-8.")) from None
