"""Changes to a club's seasons and ladders. A series is either of the two."""

from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.club import fill_with_members
from tournaments.history.definition import NamedChange, NoDetails, kind
from tournaments.rules.results import RESULTS
from tournaments.text.field_labels import fields_named
from tournaments.text.names import join_with_and


class AboutSeries(TypedDict):
    series: str


@kind("season created")
def season_created(change: NamedChange[AboutSeries]) -> str:
    return fill_with_members(change, _("Created the season %(name)s."))


@kind("ladder created")
def ladder_created(change: NamedChange[AboutSeries]) -> str:
    return fill_with_members(change, _("Created the ladder %(name)s."))


class SeriesEdited(AboutSeries):
    fields: list[str]


@kind("series edited")
def series_edited(change: NamedChange[SeriesEdited]) -> str:
    fields = fields_named(change.details["fields"])
    return fill_with_members(change, _("Changed the settings of %(name)s: %(fields)s."), fields=fields)


@kind("series removed")
def series_removed(change: NamedChange[AboutSeries]) -> str:
    return fill_with_members(change, _("Deleted %(name)s."))


@kind("sections counted")
def sections_counted(change: NamedChange[NoDetails]) -> str:
    return _("Let a repeated event count in the same seasons.")


class LadderSteps(AboutSeries):
    members: list[str]  # The first ten.
    count: int


@kind("ladder joined")
def ladder_joined(change: NamedChange[LadderSteps]) -> str:
    count = change.details["count"]
    if count > 4:
        sentence = ngettext("Put %(count)s player on %(name)s.", "Put %(count)s players on %(name)s.", count)
        return fill_with_members(change, sentence, count=count)
    who = join_with_and([change.names[id_] for id_ in change.details["members"]])
    return fill_with_members(change, _("Put %(who)s on %(name)s."), who=who)


class LadderPlace(LadderSteps):
    place: int | None  # None is off the ladder.


@kind("ladder moved")
def ladder_moved(change: NamedChange[LadderPlace]) -> str:
    sentence = _("Moved %(member)s to place %(place)s on %(name)s.")
    return fill_with_members(change, sentence, place=change.details["place"])


@kind("ladder left")
def ladder_left(change: NamedChange[LadderPlace]) -> str:
    return fill_with_members(change, _("Took %(member)s off %(name)s."))


class LadderGame(AboutSeries):
    members: list[str]  # White, then Black.
    count: NotRequired[int]
    result: str


def _fill_with_game(change: NamedChange[LadderGame], sentence: str) -> str:
    return fill_with_members(change, sentence, result=RESULTS[change.details["result"]].label)


@kind("ladder game")
def ladder_game(change: NamedChange[LadderGame]) -> str:
    return _fill_with_game(change, _("%(name)s: %(member)s %(result)s %(other)s."))


@kind("ladder game corrected")
def ladder_game_corrected(change: NamedChange[LadderGame]) -> str:
    return _fill_with_game(change, _("%(name)s: corrected a game to %(member)s %(result)s %(other)s."))


@kind("ladder game removed")
def ladder_game_removed(change: NamedChange[LadderGame]) -> str:
    return _fill_with_game(change, _("%(name)s: struck out %(member)s %(result)s %(other)s."))
