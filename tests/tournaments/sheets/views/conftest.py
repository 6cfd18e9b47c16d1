import pytest

from tournaments.sheets import pdf_queue


@pytest.fixture(autouse=True)
def one_queue(monkeypatch):
    """The other lanes give way to all else, and starve on a busy computer. Tests about lanes use `own_queue`."""
    monkeypatch.setattr(pdf_queue.PDF_QUEUE, "public", pdf_queue.PDF_QUEUE.short)
    monkeypatch.setattr(pdf_queue.PDF_QUEUE, "long", pdf_queue.PDF_QUEUE.short)


@pytest.fixture
def own_queue(monkeypatch):
    """A press whose processes start within the test, and so with its environment."""
    fresh = pdf_queue.PdfQueue()
    monkeypatch.setattr(pdf_queue, "PDF_QUEUE", fresh)
    yield fresh
    fresh.stop()


@pytest.fixture
def weasyprint_is(own_queue, monkeypatch, tmp_path):
    """Puts this code in the place of WeasyPrint, for the processes that draw."""

    def replace(code):
        (tmp_path / "weasyprint.py").write_text(code)
        monkeypatch.syspath_prepend(tmp_path)
        return tmp_path / "weasyprint.py"

    return replace


@pytest.fixture
def no_pango(weasyprint_is):
    weasyprint_is("print('Advice on installing'); raise OSError('cannot load library libpango-1.0-0')")
