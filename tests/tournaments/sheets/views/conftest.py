import pytest

from tournaments.sheets import press


@pytest.fixture(autouse=True)
def one_lane(monkeypatch):
    """The other lanes give way to all else, and starve on a busy computer. Tests about lanes use `own_press`."""
    monkeypatch.setattr(press.PRESS, "public", press.PRESS.short)
    monkeypatch.setattr(press.PRESS, "long", press.PRESS.short)


@pytest.fixture
def own_press(monkeypatch):
    """A press whose processes start within the test, and so with its environment."""
    fresh = press.PdfQueue()
    monkeypatch.setattr(press, "PRESS", fresh)
    yield fresh
    fresh.stop()


@pytest.fixture
def weasyprint_is(own_press, monkeypatch, tmp_path):
    """Puts this code in the place of WeasyPrint, for the processes that draw."""

    def replace(code):
        (tmp_path / "weasyprint.py").write_text(code)
        monkeypatch.syspath_prepend(tmp_path)
        return tmp_path / "weasyprint.py"

    return replace


@pytest.fixture
def no_pango(weasyprint_is):
    weasyprint_is("print('Advice on installing'); raise OSError('cannot load library libpango-1.0-0')")
