"""From a user's file to its text, refusing one that is too large or of another kind."""

from crosstable.decoding import Encoding, NotText, decode
from crosstable.errors import Refusal, TooLarge
from crosstable.file_kinds import kind_of_file
from crosstable.i18n import gettext as _

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024


def check_file_size(data: bytes | str) -> None:
    """Raise `TooLarge` for a file past the limit."""
    if len(data) > MAX_BYTES:
        raise TooLarge(_("The file is larger than the limit of %(limit)s MB.") % {"limit": MAX_MEGABYTES})


def read_text(data: bytes, encoding: str | None, *, advice: str) -> tuple[str, Encoding]:
    """Decode a text file. Any other is refused with a sentence that names its kind, followed by `advice`."""
    if kind := kind_of_file(data):
        raise Refusal(f"{kind.sentence} {advice}")
    try:
        return decode(data, encoding)
    except NotText as refusal:
        raise Refusal(f"{refusal} {advice}") from None
