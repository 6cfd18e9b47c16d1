"""Turning the bytes of a user's file into text. The encoding is the one that the user names, or chardet's guess."""

import io
from typing import IO, NamedTuple

from crosstable.errors import Refusal
from crosstable.i18n import gettext as _

# These are recognised for certain, by their structure or by a byte order mark. Any other answer is a guess.
_CERTAIN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
# A list of names is little to go by, so each further candidate makes a wrong guess likelier.
_GUESSED = ("utf-16-le", "utf-16-be", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "mac-roman", "cp850")
_BLOCK = 4096
_SAMPLE = 16 * 1024  # As much as chardet's statistics look at.


class NotText(Refusal):
    """The file is binary."""


class Encoding(NamedTuple):
    name: str
    guessed: bool = False

    @property
    def guess(self) -> str:
        """The name if this is a guess, or else nothing."""
        return self.name if self.guessed else ""

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user must be told: a sentence if this is a guess, or else nothing."""
        if not self.guessed:
            return ()
        message = _("The file is not in UTF-8 and was read as %(encoding)s. Check the names that have accents.")
        return (message % {"encoding": self.name},)

    def misfit(self) -> Refusal:
        """Return the refusal for bytes that are not valid in this encoding."""
        message = _("The file cannot be read as %(encoding)s. Choose another encoding, or save it as UTF-8.")
        return Refusal(message % {"encoding": self.name})


UTF_8 = Encoding("utf-8")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, Encoding]:
    """Return the text, without a byte order mark, and the encoding that it was read in."""
    used = find_encoding(data, encoding)
    try:
        return data.decode(used.name).removeprefix("\ufeff"), used
    except UnicodeError:
        raise used.misfit() from None


def open_text(stream: IO[bytes], encoding: str | None = None) -> tuple[IO[str], Encoding]:
    """Like `decode`, for a file too large for the memory. Reading raises `UnicodeError` where the bytes do not fit."""
    sample = b""
    if not encoding:
        while block := stream.read(_BLOCK):
            if not _is_plain_ascii(block):
                sample = block + stream.read(_SAMPLE - _BLOCK)
                break
    stream.seek(0)
    used = find_encoding(sample, encoding)
    return io.TextIOWrapper(stream, used.name), used


def find_encoding(data: bytes, chosen: str | None = None) -> Encoding:
    """Return the chosen encoding, or else the one that chardet finds in these bytes."""
    if chosen:
        check_encoding(chosen)
        return Encoding(chosen)
    if _is_plain_ascii(data):
        return UTF_8

    import chardet  # Loading it and its models takes as long as a whole run of a pairing engine.

    name = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings=_CERTAIN + _GUESSED,
        compat_names=False,
    )["encoding"]
    if name is None:
        raise NotText(_("This file is not text."))
    if name == "ascii":  # This may be a sample, and the rest UTF-8.
        return UTF_8
    return Encoding(name, guessed=name not in _CERTAIN)


def check_encoding(name: str | None) -> None:
    """Refuse a name that is not that of a text encoding."""
    try:
        "a".encode(name or "utf-8")
    except (LookupError, ValueError):
        message = _("“%(encoding)s” is not a known encoding. Give one such as utf-8, cp1252 or cp1250.")
        raise Refusal(message % {"encoding": ascii(name)[1:-1][:40]}) from None


def _is_plain_ascii(data: bytes) -> bool:
    """Whether there is nothing to find out. Zero bytes may mean UTF-16, unless they only pad the end."""
    return data.isascii() and b"\0" not in data.rstrip(b"\0")
