import pytest

from tests.tournaments.sheets.paper import need_pango
from tournaments.sheets.drawing import own_files_only


def test_a_sheet_can_load_the_projects_own_files_and_no_other(settings, tmp_path):
    need_pango()
    static, secret = settings.ASSETS / "static", tmp_path / "secret.css"
    secret.write_text("private")
    fetcher = own_files_only(static)
    own = fetcher.fetch((static / "css" / "sheet.css").as_uri())
    assert b"@page" in own.read()
    own.close()
    with pytest.raises(ValueError, match="own files"):
        fetcher.fetch(secret.as_uri())
