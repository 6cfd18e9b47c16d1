"""Bytes to text, and the kinds of file that are not text."""

import io
import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from crosstable import Refusal
from crosstable.decoding import Encoding, decode, open_text
from crosstable.file_kinds import FileKind, kind_of_file
from tests.crosstable.trf.samples import line, trf

LETTERS = st.characters(categories=["L", "M"]) | st.sampled_from("abcdefgABC -'’.,;0123456789\t\r\n")
NAMES = st.text(LETTERS, min_size=1, max_size=20)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@given(name=NAMES)
@example(name="é")
@example(name="Ann 1500\x1a")
@example(name="\x1b[1mAnn\x1b[0m")
@example(name="+AGE- ~{Ann~}")
def test_utf_8_and_marked_utf_16_are_never_guessed(encoding, name):
    text, used = decode(name.encode(encoding))
    assert (text, used.notes) == (name, ())


@given(name=NAMES)
def test_big_endian_utf_16_with_its_mark_is_never_guessed(name):
    assert decode(f"\ufeff{name}".encode("utf-16-be")) == (name, Encoding("utf-16"))


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("cp1252", "Søren Ågård"),
        ("cp1252", "O’Byrne, Cara; Þórður"),
        ("cp1250", "Dvořák, Jiří; Černý, Tomáš"),
        ("cp1250", "Wałęsa, Łukasz"),
        ("cp1250", "Petrović, Đorđe"),
        ("cp1251", "Иванов, Сергей; Петрова, Анна"),
        ("cp1253", "Παπαδόπουλος, Γιώργος"),
        ("cp1254", "Yılmaz, Çağrı; Şahin, Ayşe"),
        ("cp1257", "Bērziņš, Jānis; Kalniņa, Līga"),
        ("mac_roman", "Müller, Jörg; Moreau, Émile; Núñez"),
        ("cp850", "Müller, Jörg; Moreau, René; Núñez"),
    ],
)
def test_the_code_page_is_guessed_from_a_few_names_and_announced(page, names):
    text, used = decode(names.encode(page))
    assert text == names
    assert f"was read as {used.name}" in used.notes[0]


@pytest.mark.parametrize("names", ["Müller-Voß, Jörg; Moreau, Émile; Núñez, Bia", "Hélène"])
def test_a_guess_that_may_be_wrong_is_announced_and_can_be_overruled(names):
    data = names.encode("cp1252")
    assert decode(data)[1].notes
    assert decode(data, "cp1252") == (names, Encoding("cp1252"))


@pytest.mark.parametrize("encoding", ["klingon", "base64", "rot13", "a\0b", "undefined"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(Refusal, match="not a known encoding"):
        decode(b"Ann", encoding)


def test_an_encoding_that_does_not_fit_is_refused():
    with pytest.raises(Refusal, match="cannot be read as utf-8"):
        decode("Jörg".encode("cp1252"), "utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
@pytest.mark.parametrize("before", [0, 4095, 300_000])
def test_a_stream_is_judged_where_its_first_accent_is(encoding, before):
    content = "x" * before + "Иванов, Сергей; Петрова, Анна\n" * 1000
    text, used = open_text(io.BytesIO(content.encode(encoding)))
    assert (text.read(), used.guessed) == (content, encoding == "cp1251")


@pytest.mark.parametrize("text", ["BMW Chess Club", "RIFFAUD, Jean", "I I Petrov", "MZ Club", "FORMAN, Ann"])
def test_a_list_that_begins_like_a_signature_is_text(text):
    assert kind_of_file(text.encode()) is None


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"BM\x36\x10\0\0\0\0\0\0", FileKind.PICTURE),
        (b"\xef\xbb\xbf\r\n<!doctype html>", FileKind.WEB_PAGE),
        (b"<HTML><BODY>", FileKind.WEB_PAGE),
        (b'<?xml version="1.0"?>', FileKind.XML),
        (b'[Event "Open"]', FileKind.PGN),
        (b"SQLite format 3\0", FileKind.SQLITE),
        (b"\x1f\x8b\x08\0", FileKind.COMPRESSED),
        (b"{\\rtf1\\ansi", FileKind.RTF),
    ],
)
def test_other_kinds_of_file_are_known(data, kind):
    assert kind_of_file(data) is kind


def test_a_plain_report_is_read_without_importing_a_library():
    script = (
        "import sys; from crosstable import trf; trf.read(sys.stdin.buffer.read());"
        "print(sorted({'chardet', 'dateutil', 'puremagic'} & sys.modules.keys()))"
    )
    report = trf(line(1, "Ann", birth="1987/00/00"), line(2, "Ben", birth="1990/03/25"), "042 2026/09/01")
    finished = subprocess.run([sys.executable, "-c", script], input=report.encode(), capture_output=True, check=True)
    assert finished.stdout.strip() == b"[]"
