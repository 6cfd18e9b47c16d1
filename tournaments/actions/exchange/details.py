"""The details that come from rating lists and go into reports."""

from tournaments.actions.changing import change
from tournaments.actions.journal import Author, Values
from tournaments.actions.players.entries import write_details
from tournaments.exchange.ratings.refresh import Difference
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Event, Section


def refresh_ratings(section: Section, by: Author, accepted: list[Difference]) -> Change | None:
    """Apply the accepted differences from a rating list to the section's entries."""
    with change(section.event, by, ChangeKind.RATINGS_REFRESHED) as journal:
        snapshot = journal.snapshot(section)
        news = {each.entry: each.values for each in accepted if each.entry.id in snapshot.numbers}
        write_details(journal, news)
        journal.about(*(entry.id for entry in news), section=section.id)
    return journal.recorded


def save_report_details(event: Event, by: Author, values: Values) -> Change | None:
    """Save what a federation asks about the event. Only the chief arbiter has a column of their own."""
    with change(event, by, ChangeKind.REPORT_DETAILS_EDITED) as journal:
        own = {name: value for name, value in values.items() if name == "chief_arbiter"}
        details = journal.event.report_details | {name: value for name, value in values.items() if name not in own}
        journal.update(journal.event, report_details=details, **own)
    return journal.recorded
