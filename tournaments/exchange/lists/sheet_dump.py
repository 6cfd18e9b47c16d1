"""A program that turns the workbook on standard input into JSON.

A few bytes can describe a sheet of billions of cells, and the library answers a failed allocation by ending its
process. So it gets a process of its own, and this file imports nothing from the project.
"""

import contextlib
import datetime
import io
import json
import sys

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MEMORY = 512 * 1024 * 1024
MAX_SHEETS = 50


def main(max_lines: int, max_cells: int) -> None:
    """Write the visible sheets as JSON, or the problem that prevented it."""
    _limit_memory()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        names = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]
        sheets = [[name, _rows(book.get_sheet_by_name(name), max_lines, max_cells)] for name in names[:MAX_SHEETS]]
    except PasswordError:
        json.dump({"problem": "password"}, sys.stdout)
    except MemoryError:
        json.dump({"problem": "size"}, sys.stdout)
    except Exception as error:  # The library has one class of error for its own limit and for a broken file.
        json.dump({"problem": "size" if "limit exceeded" in str(error).lower() else "damaged"}, sys.stdout)
    else:
        sys.stdout.write(json.dumps({"sheets": sheets}))


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        for limit, value in ((resource.RLIMIT_AS, MEMORY), (resource.RLIMIT_CORE, 0)):
            with contextlib.suppress(ValueError, OSError):  # A lower limit is already in force.
                resource.setrlimit(limit, (value, value))


def _rows(sheet: CalamineSheet, max_lines: int, max_cells: int) -> list[tuple[int, list[str]]]:
    """The rows that have something in them, ending just past a limit so that the caller sees it broken."""
    rows: list[tuple[int, list[str]]] = []
    cells = 0
    for number, row in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        texts = list(map(_text, row))
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            rows.append((number, texts))
            cells += len(texts) + sum(map(len, texts)) // 50
        if len(rows) > max_lines:
            break
        if cells > 2 * max_cells:
            raise MemoryError
    return rows


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return str(value)[:1000]


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
