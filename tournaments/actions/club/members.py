"""The club's roster: adding, editing, removing and merging members."""

from collections.abc import Collection, Iterator

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.changing import change_club
from tournaments.actions.club.seasons import leave_all
from tournaments.actions.journal import Author, Journal, Values
from tournaments.actions.writers.names import named, rename_entries
from tournaments.actions.writers.people import ask_about_new_name
from tournaments.domain.club.ladder import standing_of
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Club, Entry, Event, HideableRow, LadderStep, Member, Seat, StoredRow, TeamPlayer
from tournaments.people.known import people


def current(member: Member) -> Member:
    """Return the member as stored now. Refuse if they have been merged, removed or erased."""
    found = people(member.club_id).filter(pk=member.id).first()
    if found is None:
        raise Refusal(_("That member has been merged, removed or erased meanwhile."))
    return found


def references(target: type[StoredRow]) -> Iterator[tuple[type[StoredRow], str]]:
    """Each other table with a column that points at this one."""
    for relation in target._meta.get_fields(include_hidden=True):
        model = relation.related_model
        if relation.auto_created and isinstance(model, type) and issubclass(model, StoredRow) and model is not target:
            yield model, relation.field.attname  # type: ignore[union-attr]


def lock_events(club: Club) -> None:
    """Lock all the club's events. A change to the club needs this if it shows in them."""
    list(Event.ever.select_for_update(no_key=True).filter(club=club).order_by("id").values_list("id"))


def add_member(club: Club, by: Author, values: Values) -> Change | None:
    with change_club(club, by, ChangeKind.MEMBERS_ADDED) as journal:
        member = Member(club=club, **{**values, **named(values["name"])})
        journal.create(member)
        journal.set_details({"members": [member.id], "count": 1, "updated": 0})
    return journal.recorded


def leave_ladders(journal: Journal, club: Club, members: Collection[Member]) -> None:
    """Take these members off every ladder, as they have become former members."""
    if not members:
        return
    on_ladders = set(LadderStep.objects.filter(ladder__club=club).values_list("member", flat=True))
    for member in members:
        if member.id in on_ladders:
            leave_all(journal, member)


def edit_member(member: Member, by: Author, values: Values) -> Change | None:
    """A corrected name reaches every entry that had the old one."""
    with change_club(member.club, by, ChangeKind.MEMBER_EDITED) as journal:
        lock_events(member.club)
        member = current(member)
        if "name" in values:
            journal.update(member, **{**values, **named(values["name"])})
            rename_entries(journal, {member: values["name"]})
            ask_about_new_name(journal, member.id, member.name, values["name"])
        else:
            journal.update(member, **values)
        if values.get("status") == Member.Status.FORMER:
            leave_ladders(journal, member.club, [member])
        journal.set_details({"members": [member.id], "fields": list(values)})
    return journal.recorded


def set_status(club: Club, by: Author, ids: Collection[str], status: Member.Status) -> Change | None:
    """Make them members, guests or former members. Whoever has been merged or erased meanwhile is passed over."""
    with change_club(club, by, ChangeKind.STATUS_SET) as journal:
        lock_events(club)
        moving = list(people(club.id).exclude(status=status).in_bulk(ids).values())
        journal.update_all(Member, {member.id: {"status": status.value} for member in moving})
        if status == Member.Status.FORMER:
            leave_ladders(journal, club, moving)
        journal.set_details(
            {"members": [member.id for member in moving[:1]], "count": len(moving), "status": status.value}
        )
    return journal.recorded


def remove_member(member: Member, by: Author) -> Change | None:
    """Remove a member who was added by mistake."""
    with change_club(member.club, by, ChangeKind.MEMBER_REMOVED) as journal:
        lock_events(member.club)
        member = current(member)
        if any(model._default_manager.filter(**{column: member.id}).exists() for model, column in references(Member)):
            text = _("%(name)s has been in an event or on a ladder, so can be merged or erased but not removed.")
            raise Refusal(text % {"name": member.name})
        journal.delete(Member, [member.id])
        journal.set_details({"members": [member.id]})
    return journal.recorded


def _why_two_people(one: Member, other: Member) -> str:
    """Return why these two members cannot be one person, or "" if they can."""
    theirs = Entry.objects.filter(member=other)
    shared = Entry.objects.filter(member=one, section__in=theirs.values("section")).select_related("section__event")
    if entry := shared.first():
        text = _("They are both entered in %(event)s, %(section)s. If one entry is a mistake, remove it first.")
        return text % {"event": entry.section.event.name, "section": entry.section.name}
    their_teams = TeamPlayer.objects.filter(member=other, entry__removed=False).values("entry__section")
    if place := TeamPlayer.objects.filter(member=one, entry__removed=False, entry__section__in=their_teams).first():
        text = _("They are both in a team of %(event)s. If one of the two is a mistake, remove it first.")
        return text % {"event": place.entry.section.event.name}
    their_games = Seat.objects.filter(entry__member=other).values("game")
    on_ladder = LadderStep.objects.filter(Q(member=one, opponent=other) | Q(member=other, opponent=one))
    if Seat.objects.filter(entry__member=one, game__in=their_games).exists() or on_ladder.exists():
        return _("They have played each other.")
    for ladder in one.club.ladders.all():
        order = standing_of(ladder, timezone.localdate()).order
        if one.id in order and other.id in order:
            return _("They are both on %(ladder)s. Take one of them off it first.") % {"ladder": ladder.name}
    return ""


def _hand_over(journal: Journal, kept: Member, gone: Member) -> None:
    for model, column in references(Member):
        manager = model.ever if issubclass(model, HideableRow) else model._base_manager
        rows = manager.filter(**{column: gone.id})
        journal.update_all(model, {id_: {column: kept.id} for id_ in rows.values_list("pk", flat=True)})


def _pass_on_doubts(journal: Journal, kept: Member, gone: Member) -> None:
    """What was asked or said of either now holds for the one who stays."""

    def renamed(ids: list[str], own: str) -> list[str]:
        replaced = [kept.id if id_ == gone.id else id_ for id_ in ids]
        return [id_ for id_ in dict.fromkeys(replaced) if id_ != own]

    values: dict[str, Values] = {}
    for other in people(kept.club_id).exclude(may_be=[], is_not=[]).exclude(pk__in=[kept.id, gone.id]):
        if gone.id in other.may_be + other.is_not:
            values[other.id] = {"may_be": renamed(other.may_be, other.id), "is_not": renamed(other.is_not, other.id)}
    own = {"may_be": renamed(kept.may_be, kept.id), "is_not": renamed(kept.is_not + gone.is_not, kept.id)}
    if own != {"may_be": kept.may_be, "is_not": kept.is_not}:
        values[kept.id] = own
    journal.update_all(Member, values)


def _masks(kept: Member, gone: Member) -> Values:
    """A wish to be hidden holds for both. A name that was hidden only for a doubt about the other is not a wish."""
    if gone.masked and not gone.masked_for_doubt:
        return {"masked": True, "masked_for_doubt": False}
    if gone.masked and not kept.masked and kept.id not in gone.may_be:
        return {"masked": True}
    return {}


def merge(journal: Journal, kept: Member, gone: Member) -> None:
    """All that was `gone`'s becomes `kept`'s, who also learns the details they lacked. Entries keep their names."""
    if kept.id == gone.id or kept.club_id != gone.club_id:
        raise Refusal(_("Choose two different members of this club."))
    if reason := _why_two_people(kept, gone):
        text = _("%(one)s and %(other)s cannot be merged. %(reason)s")
        raise Refusal(text % {"one": kept.name, "other": gone.name, "reason": reason})
    lacking = [name for name in (*Member.PERSONAL, "start_rating") if not getattr(kept, name)]
    if gone.birth.startswith(kept.birth):
        lacking.append("birth")
    gained = {name: getattr(gone, name) for name in lacking if getattr(gone, name)}
    journal.update(kept, **gained, **_masks(kept, gone))
    _hand_over(journal, kept, gone)
    _pass_on_doubts(journal, kept, gone)
    journal.update(gone, merged_into_id=kept.id)
    journal.delete(Member, [gone.id])


def merge_members(kept: Member, gone: Member, by: Author) -> Change | None:
    """Merge two members. If either has the status of member, the one who stays has it."""
    with change_club(kept.club, by, ChangeKind.MEMBERS_MERGED) as journal:
        lock_events(kept.club)
        kept, gone = current(kept), current(gone)
        merge(journal, kept, gone)
        if gone.status == Member.Status.MEMBER:
            journal.update(kept, status=gone.status)
        journal.set_details({"members": [kept.id, gone.id]})
    return journal.recorded
