"""What kind of file a user has given, judged by its first bytes."""

from enum import Enum

from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop

_HEAD = 2048


class FileKind(Enum):
    """A kind of file that is not plain text. Its value is the sentence that names it."""

    ZIP = gettext_noop("This file is a zip archive, a workbook or a word-processor document.")
    OLD_OFFICE = gettext_noop("This file is a Microsoft Office document.")
    PDF = gettext_noop("This file is a PDF document.")
    PICTURE = gettext_noop("This file is a picture.")
    PAPI = gettext_noop("This file is a Papi (Microsoft Access) database.")
    SQLITE = gettext_noop("This file is an SQLite database.")
    COMPRESSED = gettext_noop("This file is a compressed archive.")
    RTF = gettext_noop("This file is a word-processor document (RTF).")
    WEB_PAGE = gettext_noop("This file is a web page.")
    XML = gettext_noop("This file is an XML document.")
    PGN = gettext_noop("This file holds games in PGN.")

    @property
    def sentence(self) -> str:
        return _(self.value)


_MEDIA_TYPES = {
    FileKind.ZIP: {"application/zip"},
    FileKind.OLD_OFFICE: {"application/x-ole-storage"},
    FileKind.PDF: {"application/pdf"},
    FileKind.PICTURE: {
        f"image/{name}" for name in ("png", "jpeg", "gif", "tiff", "x-ms-bmp", "webp", "heic", "heif", "avif")
    },
    FileKind.PAPI: {"application/x-msaccess", "application/msaccess"},
    FileKind.SQLITE: {"application/x-sqlite3"},
    FileKind.COMPRESSED: {
        f"application/{name}" for name in ("x-gzip", "x-7z-compressed", "x-rar-compressed", "vnd.rar", "x-xz")
    },
    FileKind.RTF: {"application/rtf"},
    FileKind.WEB_PAGE: {"text/html"},
    FileKind.XML: {"application/xml"},
    FileKind.PGN: {"application/vnd.chess-pgn"},
}


def kind_of_file(data: bytes) -> FileKind | None:
    """Return the file's kind, or None if it may be plain text."""
    head = data[:_HEAD].removeprefix(b"\xef\xbb\xbf").lstrip()
    if not head or head[:3].isdigit():  # As a TRF begins, which spares the engines the import.
        return None
    if head.startswith(b"<"):
        head = head.lower()  # HTML may be in either case.

    import puremagic

    try:
        matches = puremagic.magic_string(head)
    except puremagic.PureError:
        return None
    if b"\0" not in head:
        # Some signatures are mere letters, with which a list may begin too: "BMW Chess Club", "RIFFAUD, Jean".
        matches = [match for match in matches if not match.byte_match.replace(b" ", b"").isalpha()]
    found = {match.mime_type for match in matches if match.offset >= 0}
    return next((kind for kind, types in _MEDIA_TYPES.items() if types & found), None)


def may_be_workbook(data: bytes) -> bool:
    """Whether the file is a zip, as XLSX and ODS are, or an old Office document, as XLS is."""
    return kind_of_file(data) in (FileKind.ZIP, FileKind.OLD_OFFICE)
