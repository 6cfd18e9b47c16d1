from django.urls import path, re_path

from tournaments.addresses import EVENT, SECTION
from tournaments.sheets.registry import SHEETS
from tournaments.views.sheets import director, public
from tournaments.views.sheets.delivery import FORMATS

_SECTION = "".join(f"(?P<{name}>[-a-zA-Z0-9_]+)/" for name in ("club", "event", "section"))
_PUBLIC = "|".join(key for key, sheet in SHEETS.items() if sheet.for_public)

urlpatterns = [
    path(f"manage/{EVENT}pack.pdf", director.pack, name="pack"),
    path(f"manage/{EVENT}tables.xlsx", director.workbook, name="workbook"),
    path(f"manage/{SECTION}sheets", director.all_sheets, name="sheets"),
    path(f"manage/{SECTION}sheets/<slug:key>.<slug:format_>", director.sheet, name="sheet"),
    re_path(rf"^{_SECTION}(?P<key>{_PUBLIC})\.(?P<format_>{'|'.join(FORMATS)})\Z", public.file, name="public_file"),
]
