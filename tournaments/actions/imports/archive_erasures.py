"""An archive brings its erasures with it, and never brings back whom this site has erased."""

from tournaments import erased_ids
from tournaments.actions.erasing import Erasures, erase_for_archive
from tournaments.actions.imports import archive_ids
from tournaments.actions.payload import table_name
from tournaments.exchange.archive import Archive
from tournaments.models import Club, Member, SignUp
from tournaments.models.batches import chunks

_ERASABLE = (Member, SignUp)


def _stored(model: type[Member | SignUp], ids: list[str], *, erased: bool) -> set[str]:
    rows = model.ever.filter(erased=erased)
    return {id_ for some in chunks(ids) for id_ in rows.filter(pk__in=some).values_list("id", flat=True)}


def with_local_erasures(club: Club, archive: Archive) -> Archive:
    """The archive with those rows marked as erased that were erased here, also before a restore."""
    remembered, tables = erased_ids.read(), dict(archive.tables)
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
