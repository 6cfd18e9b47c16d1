"""Sentences for changes to members, seasons and ladders."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.setup import fields_named
from tournaments.history.teller import Teller, tells
from tournaments.models import Change, Ladder, Member, Season
from tournaments.rules.results import RESULTS
from tournaments.text.names import listed, spoken


def names_in(changes: Sequence[Change]) -> dict[str, str]:
    """The members, seasons and ladders that these changes to a club speak of, by id."""
    own = [change.details for change in changes if change.event_id is None]
    if not own:
        return {}
    members = Member.ever.filter(pk__in={id_ for details in own for id_ in details.get("members", ())})
    series = {details["series"] for details in own if "series" in details}
    names = {id_: spoken(name) for id_, name in members.values_list("id", "name")}
    for model in (Season, Ladder):
        names.update(model.ever.filter(pk__in=series).values_list("id", "name"))
    return names


def said(say: Teller, sentence: str, **more: object) -> str:
    """Adds the placeholders member, other and name."""
    members = [say.names.get(id_, "?") for id_ in say.details.get("members", ())]
    member, other = [*members, "", ""][:2]
    return say(sentence, member=member, other=other, name=say.names.get(say.details.get("series", ""), "?"), **more)


@tells("members added")
def members_added(say: Teller) -> str:
    if (say.details["count"], say.details["updated"]) == (1, 0):
        return said(say, _("Added %(member)s to the members."))
    return say(_("Imported members: %(count)s added and %(updated)s updated."))


@tells("member edited")
def member_edited(say: Teller) -> str:
    return said(say, _("Changed the details of %(member)s: %(fields)s."), fields=fields_named(say.details["fields"]))


@tells("member removed")
def member_removed(say: Teller) -> str:
    return said(say, _("Removed %(member)s from the members."))


@tells("members merged")
def members_merged(say: Teller) -> str:
    return said(say, _("Merged %(other)s into %(member)s."))


@tells("member erased")
def member_erased(say: Teller) -> str:
    if say.details.get("after") == "restore":
        return _("Erased again the details that a restored backup had brought back.")
    if say.details.get("after") == "import":
        return _("Erased details as an imported archive asked.")
    return _("Erased a member's details.")


@tells("club ratings used")
def club_ratings_used(say: Teller) -> str:
    return say(_("Gave %(who)s their club rating."))


@tells("season created")
def season_created(say: Teller) -> str:
    return said(say, _("Created the season %(name)s."))


@tells("ladder created")
def ladder_created(say: Teller) -> str:
    return said(say, _("Created the ladder %(name)s."))


@tells("series edited")
def series_edited(say: Teller) -> str:
    return said(say, _("Changed the settings of %(name)s: %(fields)s."), fields=fields_named(say.details["fields"]))


@tells("series removed")
def series_removed(say: Teller) -> str:
    return said(say, _("Deleted %(name)s."))


@tells("sections counted")
def sections_counted(say: Teller) -> str:
    return _("Let a repeated event count in the same seasons.")


@tells("ladder joined")
def ladder_joined(say: Teller) -> str:
    count = say.details["count"]
    if count > 4:
        return said(say, ngettext("Put %(count)s player on %(name)s.", "Put %(count)s players on %(name)s.", count))
    return said(say, _("Put %(who)s on %(name)s."), who=listed([say.names[id_] for id_ in say.details["members"]]))


@tells("ladder moved")
def ladder_moved(say: Teller) -> str:
    return said(say, _("Moved %(member)s to place %(place)s on %(name)s."))


@tells("ladder left")
def ladder_left(say: Teller) -> str:
    return said(say, _("Took %(member)s off %(name)s."))


def _of_a_game(say: Teller, sentence: str) -> str:
    return said(say, sentence, result=RESULTS[say.details["result"]].label)


@tells("ladder game")
def ladder_game(say: Teller) -> str:
    return _of_a_game(say, _("%(name)s: %(member)s %(result)s %(other)s."))


@tells("ladder game corrected")
def ladder_game_corrected(say: Teller) -> str:
    return _of_a_game(say, _("%(name)s: corrected a game to %(member)s %(result)s %(other)s."))


@tells("ladder game removed")
def ladder_game_removed(say: Teller) -> str:
    return _of_a_game(say, _("%(name)s: struck out %(member)s %(result)s %(other)s."))
