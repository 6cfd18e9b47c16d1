"""URL converters for the public address of a sheet. Any other file name is left to the routes that follow."""

from django.urls.converters import SlugConverter, StringConverter

from tournaments.sheets.registry import SHEETS
from tournaments.views.sheets.delivery import FORMATS


class PublicSheetConverter(SlugConverter):
    """Matches the key of a sheet that anyone can have."""

    def to_python(self, value: str) -> str:
        if value not in SHEETS or not SHEETS[value].for_public:
            raise ValueError(value)
        return value


class FormatConverter(StringConverter):
    regex = "|".join(FORMATS)
