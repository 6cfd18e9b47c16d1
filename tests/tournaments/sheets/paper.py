"""Reading real PDFs back."""

from functools import cache

import pypdfium2
import pytest
from pypdfium2 import raw

from tournaments.sheets.pdf_queue import warm_up

BROWSER = {"Accept": "text/html,*/*"}
LAN = "http://192.168.1.20:8000"

_can_draw = cache(warm_up)


def need_pango():
    if not _can_draw():
        pytest.skip("Pango is not installed, so no PDF was made")


class Pdf:
    def __init__(self, response):
        need_pango()
        assert (response.status_code, response["Content-Type"]) == (200, "application/pdf")
        self.pages = list(pypdfium2.PdfDocument(response.content))
        self.lines_by_page = [
            [" ".join(line.split()) for line in page.get_textpage().get_text_range().splitlines()]
            for page in self.pages
        ]
        self.lines = [line for page in self.lines_by_page for line in page]
        self.texts = [" ".join(page) for page in self.lines_by_page]
        self.text = " ".join(self.lines)

    def order_of(self, names):
        return sorted(names, key=self.text.index)

    def line_with(self, words):
        return next(line for line in self.lines if words in line)

    def letters(self, page):
        """Each printed character with its box: left, bottom, right, top."""
        text = page.get_textpage()
        found = ((chr(raw.FPDFText_GetUnicode(text, at)), text.get_charbox(at)) for at in range(text.count_chars()))
        return [(letter, box) for letter, box in found if not letter.isspace()]

    def height_of(self, letter):
        return max(top - bottom for each, (_, bottom, _, top) in self.letters(self.pages[0]) if each == letter)

    def faults(self):
        """Letters outside the margins, and letters printed over each other."""
        found = []
        for page in self.pages:
            width, height = page.get_size()
            taken = {}
            for letter, (left, bottom, right, top) in self.letters(page):
                if min(left, bottom, width - right, height - top) < 30:
                    found.append(("in the margin", letter))
                middle = (left + right) / 2, (bottom + top) / 2
                near = taken.setdefault((middle[0] // 20, middle[1] // 20), [])
                if letter.isalnum():
                    found += [
                        ("overlap", other, letter)
                        for other, box in near
                        if box[0] < middle[0] < box[2] and box[1] < middle[1] < box[3]
                    ]
                    near.append((letter, (left, bottom, right, top)))
        return found

    def codes(self, number=0):
        """The dark modules of each picture on a page, at eight pixels to a module."""
        pictures = self.pages[number].get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])
        return [_modules(picture.get_bitmap().to_pil().convert("L")) for picture in pictures]


def _modules(image):
    steps = range(4, image.width, 8)
    return [[int(image.getpixel((x, y)) < 128) for x in steps] for y in steps]


def code_for(address):
    import segno

    return [list(row) for row in segno.make_qr(address, error="m", mask=2).matrix]
