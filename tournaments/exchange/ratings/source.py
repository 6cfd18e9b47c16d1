"""Opening a rating list, whatever it is packed in and whichever kind it is."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from crosstable import Refusal, TooLarge
from crosstable.decoding import NotText, check_encoding, find_encoding
from crosstable.file_kinds import FileKind, kind_of_file
from crosstable.trf.files import MAX_BYTES as MAX_NATIONAL_BYTES
from tournaments.exchange.paths import unreadable
from tournaments.exchange.ratings.fide_text import HEADING, read_fide_text, wrong_heading
from tournaments.exchange.ratings.fide_xml import read_fide_xml
from tournaments.exchange.ratings.listed import ListedPlayer, Skipped
from tournaments.exchange.ratings.national import read_national
from tournaments.models import RatingList
from tournaments.rules.time_controls import PACES

MAX_GIGABYTES = 2  # Unpacked.
MAX_PLAYERS = 5_000_000

_HEAD = 4096


class RatingListFile:
    """A rating list's file. Iterate over it once; meanwhile `kind`, `share_read` and `skipped` are kept current."""

    def __init__(self, path: Path, filename: str, encoding: str | None = None) -> None:
        self.path = path
        self.filename = filename
        self.encoding = encoding  # For a text file. XML and workbooks state their own.
        self.kind = RatingList.Kind.FIDE
        self.one_rating = False  # One of FIDE's single lists, which only their names tell apart.
        self._names = [filename]
        self.share_read = 0.0
        self.skipped = Skipped()

    @property
    def named_pace(self) -> str:
        """By the file's name, or the name inside its zip, as in blitz_rating_list.txt."""
        named = [pace for pace in PACES if any(pace in name.lower() for name in self._names)]
        return named[0] if len(named) == 1 else ""

    def __iter__(self) -> Iterator[ListedPlayer]:
        check_encoding(self.encoding)
        try:
            with ExitStack() as files:
                stream, size = self._open(files)
                for count, player in enumerate(self._players(stream), 1):
                    if count % 1000 == 0 and self.kind == RatingList.Kind.FIDE:
                        self.share_read = stream.tell() / size
                    if count > MAX_PLAYERS:
                        message = _("A rating list can have at most %(limit)s players.")
                        raise TooLarge(message % {"limit": f"{MAX_PLAYERS:,}"})
                    yield player
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
            raise Refusal(_("The zip file is damaged or incomplete. Download it again.")) from None
        except OSError as error:
            raise unreadable(self.filename, error) from None

    def _open(self, files: ExitStack) -> tuple[IO[bytes], int]:
        stream: IO[bytes] = files.enter_context(self.path.open("rb"))
        size = self.path.stat().st_size
        if kind_of_file(stream.read(_HEAD)) is FileKind.ZIP:
            archive = files.enter_context(zipfile.ZipFile(stream))
            if part := _list_in(archive):
                self._names.append(part.filename)
                # Its own lines are slow, and the buffer's are not.
                stream, size = io.BufferedReader(files.enter_context(archive.open(part))), part.file_size  # type: ignore[type-var]
        if size > MAX_GIGABYTES * 1024**3:
            raise TooLarge(_("Unpacked, a rating list can be at most %(limit)s GB.") % {"limit": MAX_GIGABYTES})
        stream.seek(0)
        return stream, size

    def _players(self, stream: IO[bytes]) -> Iterator[ListedPlayer]:
        text = _beginning(stream)
        if text.lstrip().startswith("<") and "<html" not in text.lower():
            self.one_rating = not re.search("<(rapid|blitz)_rating", text)
            return read_fide_xml(stream, self.skipped)
        if heading := HEADING.search(text):
            self.one_rating = "srtng" not in heading[0].lower()
            return read_fide_text(stream, self.encoding, self.skipped)
        if text.isspace() or not stream.read(1):
            raise Refusal(_("The file is empty."))
        if re.search(r"OTit[^\w,;\t]{2}", text):  # FIDE's own columns, which must not pass for a national list.
            raise wrong_heading()
        self.kind = RatingList.Kind.NATIONAL
        stream.seek(0)
        data = stream.read(MAX_NATIONAL_BYTES + 1)
        return read_national(data, self.filename, self.encoding, self.skipped, self._advance)

    def _advance(self, share: float) -> None:
        self.share_read = share


def _beginning(stream: IO[bytes]) -> str:
    """Return the first lines, which tell the kind of list, or nothing for a file that is not text."""
    head = stream.read(_HEAD)
    stream.seek(0)
    try:
        text = head.decode(find_encoding(head).name, "replace")  # The last character may be cut in two.
    except NotText:
        return ""
    return text.replace("\r", "\n")


def _list_in(archive: zipfile.ZipFile) -> zipfile.ZipInfo | None:
    """The largest file, unless this zip is a workbook or another document."""
    if {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist()):
        return None
    part = max(archive.infolist(), key=lambda part: part.file_size, default=None)
    if part is None or part.flag_bits & 1 or part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(_("The zip file is empty, has a password or is packed in an unusual way. Unpack it first."))
    return part
