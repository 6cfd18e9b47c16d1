"""A file that waits for the director's word travels in the page, so that nothing is stored meanwhile."""

import base64
import binascii
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.exchange.lists import Reading, read_list

_LONGEST = 19 * 1024 * 1024  # What still fits into a form.


class Held(NamedTuple):
    data: bytes
    filename: str = ""  # A paste has none.

    @property
    def source(self) -> bytes | str:
        """A file's encoding is for its reader to find; a paste is text already."""
        return self.data if self.filename else self.data.decode(errors="replace")

    @property
    def packed(self) -> str:
        """Empty for a file that is too large to travel."""
        text = base64.urlsafe_b64encode(zlib.compress(self.data, 3)).decode()
        return text if len(text) <= _LONGEST else ""


def held_file(request: HttpRequest, limit: int) -> Held | None:
    """The upload, or else what the page held. Stops one byte past the limit, at which the readers refuse it."""
    if upload := request.FILES.get("file"):
        return Held(upload.read(limit + 1), upload.name or "file")
    if not request.POST.get("held"):
        return None
    try:
        data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(request.POST["held"]), limit + 1)
    except (binascii.Error, ValueError, zlib.error):
        raise Refusal(_("The file did not arrive whole. Choose it again.")) from None
    return Held(data, request.POST.get("filename", ""))


def list_in(held: Held, columns: Mapping[int, str] | None = None) -> Reading:
    if not held.filename and not held.data.strip():
        raise Refusal(_("Choose a file or paste the players first."))
    reading = read_list(held.source, filename=held.filename, columns=columns)
    if not held.packed:
        raise Refusal(_("The file holds far more than a list. Copy the players into a new one."))
    return reading
