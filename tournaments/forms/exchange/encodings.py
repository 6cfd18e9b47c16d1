"""The choice of a text file's encoding, which exchange/encoding_field.html shows."""

from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from crosstable import Refusal
from crosstable.decoding import decode

ENCODINGS: dict[str, StrOrPromise] = {
    "utf-8": "UTF-8",
    "cp1252": _("Western European (cp1252)"),
    "cp1250": _("Central European (cp1250)"),
    "cp1251": _("Cyrillic (cp1251)"),
    "cp1253": _("Greek (cp1253)"),
    "cp1254": _("Turkish (cp1254)"),
    "cp1257": _("Baltic (cp1257)"),
    "cp1255": _("Hebrew (cp1255)"),
    "cp1256": _("Arabic (cp1256)"),
    "cp1258": _("Vietnamese (cp1258)"),
    "mac-roman": _("Western European, Mac (mac-roman)"),
    "cp850": _("Western European, DOS (cp850)"),
    "cp852": _("Central European, DOS (cp852)"),
    "iso8859-2": _("Central European, ISO (iso8859-2)"),
    "cp932": _("Japanese (cp932)"),
    "gb18030": _("Simplified Chinese (gb18030)"),
    "cp950": _("Traditional Chinese (cp950)"),
    "cp949": _("Korean (cp949)"),
}


class EncodingField(NamedTuple):
    chosen: str  # Empty leaves it to the reader.
    options: list[tuple[str, StrOrPromise]]


def chosen_encoding(data: QueryDict) -> str | None:
    """Return the encoding that the director has chosen, if any. The readers refuse an unknown one."""
    return data.get("encoding") or None


def encoding_changed(data: QueryDict) -> bool:
    """Whether a preview comes back with another encoding than the one that it showed the file in."""
    return "shown_encoding" in data and data["shown_encoding"] != data.get("encoding", "")


def upload_field(data: QueryDict) -> EncodingField:
    """Return the field for a form that takes a file."""
    return EncodingField(data.get("encoding", ""), list(ENCODINGS.items()))


def preview_field(data: QueryDict, content: bytes) -> EncodingField:
    """Return the field for a file's preview. It offers only the encodings that the file can be read in."""
    options = [(name, label) for name, label in ENCODINGS.items() if _fits(content, name)]
    return EncodingField(data.get("encoding", ""), options)


def _fits(content: bytes, encoding: str) -> bool:
    try:
        decode(content, encoding)
    except Refusal:
        return False
    return True
