from tests.tournaments.tables.reading import row_of, texts
from tournaments.people.entrant import Entrant
from tournaments.tables.crosstable import crosstable_table
from tournaments.tables.pairings import pairings_by_name, pairings_table
from tournaments.tables.standings import standings_table

BUILDERS = (pairings_table, pairings_by_name, standings_table, crosstable_table)


def test_a_masked_player_has_no_name_title_rating_or_club_in_a_public_table(make):
    hidden = Entrant("Abigail Secret", 2345, "Hidden Lane", "WFM", masked=True)
    day = make([hidden, "Ben", "Cy", "Dan"], tiebreaks=["PTS", "RTNG", "TPN"])
    day.pair()
    for build in BUILDERS:
        public, directors = (repr(build(day.snapshot, public=public)) for public in (True, False))
        assert "Player 1" in public and "Abigail Secret" in directors
        assert not [secret for secret in ("Secret", "'2345'", "=2345", "Hidden Lane", "WFM") if secret in public]
    assert row_of(standings_table(day.snapshot, public=True), "Player 1")["TPN"].text == "…"


def test_a_masked_players_position_tells_nothing_of_their_name(make):
    day = make([Entrant("Ann"), Entrant("Ben", masked=True), Entrant("Cy"), Entrant("Dan")], tiebreaks=["PTS"])
    expected = ["Ann", "Cy", "Dan", "Player 2"]
    assert texts(standings_table(day.snapshot, public=True), "name") == expected
    day.pair()
    for build in BUILDERS[1:]:
        assert texts(build(day.snapshot, public=True), "name") == expected
