"""A team event's report is about its players, who are on rosters and have no entries of their own."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from crosstable.outcomes import FINISHED
from crosstable.teams import individuals
from crosstable.trf import NationalEntry
from crosstable.trf.header import is_federation
from tournaments.exchange.ratings.fide_text import is_fide_id
from tournaments.exchange.reports.common import Problem, about, detail
from tournaments.snapshot import Snapshot


def national(snapshot: Snapshot) -> dict[int, NationalEntry]:
    """Return the players' national IDs, by their number in the report."""
    assert snapshot.teams
    federation = detail(snapshot.event, "federation")
    listed = enumerate(snapshot.teams.players.values(), 1) if is_federation(federation) else ()
    return {n: NationalEntry(federation, each.member.national_id) for n, each in listed if each.member.national_id}


def problems(snapshot: Snapshot) -> Iterator[Problem]:
    """Each leads to the team's page, where its roster and line-ups are."""
    assert snapshot.teams
    table, holders = snapshot.table_for_rating, dict[str, str]()
    people = individuals(table).by_number
    for team in table.players:
        entry = snapshot.entry(team.number)
        for number, cell in enumerate(team.cells, 1):
            if any(game.player is None and game.outcome in FINISHED for game in cell.boards):
                yield about(entry, _("%(name)s has a game without a player in round %(round)s."), round=number)
        for player in team.roster:
            if not any(cell.rated and cell.outcome in FINISHED for cell in people[player.number].cells):
                continue
            if not is_fide_id(player.fide_id):
                yield about(entry, _("%(player)s of %(name)s has no FIDE ID of up to 11 digits."), player=player.name)
            elif other := holders.get(key := player.fide_id.lstrip("0")):
                yield about(entry, _("%(player)s has the same ID as %(other)s."), player=player.name, other=other)
            else:
                holders[key] = player.name
