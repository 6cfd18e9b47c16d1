"""The details that come from rating lists and go into reports."""

from tournaments.actions.changing import change
from tournaments.actions.journal import Author, Values
from tournaments.actions.players.entries import write_details
from tournaments.exchange.ratings.refresh import Difference
from tournaments.models import Change, Event, Section


def refresh_ratings(section: Section, by: Author, accepted: list[Difference]) -> Change | None:
    with change(section.event, by, "ratings refreshed") as journal:
        snapshot = journal.snapshot(section)
        news = {each.entry: each.values for each in accepted if each.entry.id in snapshot.numbers}
        write_details(journal, news)
        journal.about(*(entry.id for entry in news), section=section.id)
    return journal.recorded


def save_report_details(event: Event, by: Author, values: Values) -> Change | None:
    """The chief arbiter is a column of the event; the rest is known only to the reports."""
    with change(event, by, "report details edited") as journal:
        own = {name: value for name, value in values.items() if name == "chief_arbiter"}
        details = journal.event.report_details | {name: value for name, value in values.items() if name not in own}
        journal.update(journal.event, report_details=details, **own)
    return journal.recorded
