"""An archive brings its erasures with it, and never brings back whom this site has erased."""

from tournaments.actions.erasure.erasing import Erasures, erase_for_archive
from tournaments.actions.exchange import archive_ids
from tournaments.exchange.archive import Archive
from tournaments.exchange.archive.layout import TABLES
from tournaments.history.payload import table_name
from tournaments.models import Club, Entry, Member, SignUp, TeamPlayer
from tournaments.models.batches import chunks
from tournaments.server import erased_ids

_ERASABLE = (Member, SignUp)


def _stored(model: type[Member | SignUp], ids: list[str], *, erased: bool) -> set[str]:
    rows = model.ever.filter(erased=erased)
    return {id_ for some in chunks(ids) for id_ in rows.filter(pk__in=some).values_list("id", flat=True)}


def _under_another_id(club: Club, archive: Archive) -> set[str]:
    """The archive's members who have no row here, but whose entry or place in a team is an erased member's here.

    The other site joined the two, unless its director said that the entry is someone else's.
    """
    here = archive_ids.ids_here(club, archive, Member)
    rows = {row["id"]: row for row in archive.tables["member"]}
    apart = {(here[id_], other) for id_, row in rows.items() for other in row["is_not"]}
    event, found = archive_ids.event_id(club, archive), set()
    for model in (Entry, TeamPlayer):
        places = model.ever.filter(**{TABLES[model]: event}, member__erased=True)
        if not (erased := dict(places.values_list("id", "member"))):
            continue
        ids = archive_ids.ids_here(club, archive, model)
        for place in archive.tables[table_name(model)]:
            theirs, ours = place["member_id"], erased.get(ids[place["id"]])
            if ours and (ours, theirs) not in apart and not Member.ever.filter(pk=here[theirs]).exists():
                found.add(here[theirs])
    return found


def with_local_erasures(club: Club, archive: Archive) -> Archive:
    """The archive with those rows marked as erased that were erased here, also before a restore."""
    remembered, tables = erased_ids.read() | _under_another_id(club, archive), dict(archive.tables)
    for model in _ERASABLE:
        here = archive_ids.ids_here(club, archive, model)
        erased = remembered | _stored(model, list(here.values()), erased=True)
        name = table_name(model)
        tables[name] = [row | {"erased": row["erased"] or here[row["id"]] in erased} for row in tables[name]]
    return Archive(tables, archive.changes)


def erasures_due(club: Club, archive: Archive) -> Erasures:
    """How many of the club's members and sign-ups an import would erase."""
    counts = []
    for model in _ERASABLE:
        here = archive_ids.ids_here(club, archive, model)
        marked = [here[row["id"]] for row in archive.tables[table_name(model)] if row["erased"]]
        counts.append(len(_stored(model, marked, erased=False)))
    return Erasures(*counts)


def carry_out_erasures(club: Club, stored: Archive) -> None:
    """`stored` has the ids that the rows were given here."""
    rows = [row for model in _ERASABLE for row in stored.tables[table_name(model)]]
    erase_for_archive(club, erased={row["id"] for row in rows if row["erased"]}, arrived={row["id"] for row in rows})
