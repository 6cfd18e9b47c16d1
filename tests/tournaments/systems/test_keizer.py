"""A Keizer season through the application. The scoring and the pairing have their own tests."""

from fractions import Fraction

from tests.state import assert_sound
from tests.tournaments.exchange.archive.test_import import bring, elsewhere, state
from tests.tournaments.exchange.stories import exported
from tests.tournaments.public.reading import all_pages, cells, link, rows, text
from tests.tournaments.repairs.test_repairs import mend
from tests.tournaments.sheets.paper import Pdf
from tests.tournaments.tables.reading import texts
from tournaments.actions.players import attendance
from tournaments.tables.standings import standings_table


def night(day, *present, **away):
    """Those not named are absent without a word."""
    words = dict.fromkeys(present, "present") | away
    attendance.settle(day.event, day.by, {day.section: {day.entry(name).id: code for name, code in words.items()}})
    return day.pair()


def first_night(make, **options):
    """The values are 12 down to 6. Ben beats Ann, Cy is left over, and Dan, Eva, Finn and Gus are away."""
    day = make(7, kind="keizer", options={"top_value": 12, **options})
    assert night(day, "Ann", "Ben", "Cy", Dan="duty", Eva="excused") == [("Ben", "Ann")]
    day.wins("Ben")
    return day


def keizer_scores(day):
    snapshot = day.snapshot
    return {snapshot.by_id[entry].name: score for entry, score in snapshot.pairing_scores(snapshot.published).items()}


def test_each_kind_of_absence_earns_its_share(make):
    day = first_night(make, absent_share="0")
    assert keizer_scores(day) == {
        "Ann": 12,
        "Ben": 23,
        "Cy": 15,
        "Dan": 15,
        "Eva": Fraction(32, 3),
        "Finn": 7,
        "Gus": 6,
    }
    assert texts(standings_table(day.snapshot, None, public=True), "name")[:4] == ["Ben", "Cy", "Dan", "Ann"]


def test_the_reason_for_an_absence_can_be_changed_afterwards_and_undone(make):
    day = first_night(make)
    day.say("Gus", 1, "duty")
    assert keizer_scores(day)["Gus"] == 10
    day.undo()
    assert keizer_scores(day)["Gus"] == 8


def test_someone_who_joins_late_is_credited_and_someone_who_has_left_is_not(make):
    day = first_night(make, late_share="1/2")
    before = keizer_scores(day)
    day.add("Zed", 1000)
    assert keizer_scores(day) == before | {"Zed": Fraction(15, 2)}
    day.withdraw("Ben")
    night(day, "Ann", "Zed")
    lines = day.snapshot.standings().working(day.snapshot.numbers[day.entry("Ben").id], 0).lines
    assert (lines[-1].note, lines[-1].value) == ("Withdrawn: earns nothing", 0)


def test_a_correction_replays_the_season_and_shows_that_first(make, signed_in):
    day = first_night(make)
    night(day, "Ann", "Ben", "Cy", "Dan")
    day.wins("Cy")
    day.finish()
    before = keizer_scores(day)
    preview = text(signed_in.get(day.url("correct", 1, day.board("Ann", 1).id, result="0-1")))
    day.wins("Ann", 1)
    after = keizer_scores(day)
    assert "Player Keizer score Place" in preview
    assert f"Ann {before['Ann']} → {after['Ann']}" in preview
    assert after["Eva"] == before["Eva"]
    assert after["Cy"] < before["Cy"], "Cy beat Ben, whose value has fallen"
    day.undo()
    assert keizer_scores(day) == before


def test_a_latecomer_plays_the_one_left_over_and_loses_the_absence(make):
    day = make(6, kind="keizer")
    night(day, "Ann", "Ben", "Cy")
    mend(day, come=["Eva"])
    assert day.boards() == [("Ben", "Ann"), ("Eva", "Cy")]
    assert set(day.out()) == {"Dan", "Finn"}
    assert_sound()


def test_a_house_player_meets_the_lowest_of_an_odd_number(make):
    day = make(4, kind="keizer")
    day.edit("Ann", house=True)
    assert {frozenset(board) for board in night(day, "Ann", "Ben", "Cy", "Dan")} == {
        frozenset({"Ben", "Cy"}),
        frozenset({"Ann", "Dan"}),
    }


def test_the_desk_and_the_sheets_show_score_and_value_beside_the_names(make, signed_in):
    day = first_night(make)
    night(day, "Ann", "Ben", "Cy", "Dan", "Eva")
    desk = text(signed_in.get(day.url("desk")))
    assert "Score (Value)" in desk
    assert "Cy 2100 15 (11)" in desk
    assert "Bye: Eva" in desk
    assert "Ben 2150 23 (12)" in Pdf(signed_in.get(day.url("sheet", "pairings", "pdf"))).line_with("Cy")
    assert "Score 23 · 1 player" in text(signed_in.get(day.url("checklist", 2)))


def test_anyone_can_see_how_a_score_adds_up(make, client):
    day = first_night(make)
    standings = client.get(day.url("public_standings"))
    row = next(index for index, words in enumerate(rows(standings)) if "Dan" in words)
    score = cells(standings)[row][rows(standings)[row].index("15")]
    working = text(client.get(link(score)))
    assert "To start with: own value 9 9" in working
    assert "Team match: ⅔ × own value 9 6" in working
    assert "The place that this score earns is worth 10. 15" in working
    assert {client.get(address).status_code for address in all_pages(day)} == {200}


def test_shares_are_typed_as_people_write_them(make, signed_in):
    day = first_night(make)
    address = day.url("settings", group="pairing")
    form = signed_in.get(address).context["form"]
    assert "initial_colour" not in form.fields
    shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
    refused = signed_in.post(address, shown | {"option_duty_share": "two thirds"})
    assert "Write a number, such as 2, 0.35, 35% or 1/3." in text(refused)
    signed_in.post(address, shown | {"option_duty_share": "70%"})
    assert keizer_scores(day)["Dan"] == Fraction(153, 10)


def test_a_season_moves_to_another_site_with_its_scores(make, club):
    def run():
        day = first_night(make, passes=3, duty_share="7/10")
        night(day, "Ann", "Cy", "Dan", "Gus")
        assert b"CUSTOM" in exported(day, "trf")
        return exported(day, "archive"), (state(day), keizer_scores(day)), day.by

    data, before, by = elsewhere(run)
    day = bring(club, data, by)
    assert (state(day), keizer_scores(day)) == before


def test_the_latecomers_dialog_does_not_ask_about_missed_rounds(make, signed_in):
    day = make(5, kind="keizer")
    night(day, "Ann", "Ben", "Cy", "Dan")
    assert '<fieldset class="row late" hidden>' in signed_in.get(day.url("latecomer", 1)).text
