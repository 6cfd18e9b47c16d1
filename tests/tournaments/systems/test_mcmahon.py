"""A McMahon tournament through the application. The pairing and the EGF's file have their own tests."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from crosstable import Refusal
from tests.state import assert_sound, stored
from tests.tournaments.exchange.archive.test_import import bring, elsewhere, state
from tests.tournaments.exchange.stories import exported
from tests.tournaments.public.reading import all_pages, text
from tests.tournaments.repairs.test_repairs import mend
from tests.tournaments.sheets.paper import Pdf
from tests.tournaments.tables.reading import texts
from tournaments.actions import by_hand
from tournaments.actions.handicaps import set_handicap
from tournaments.actions.players import entries
from tournaments.addresses import url_of
from tournaments.domain.checks import check_round
from tournaments.exchange.lists import read_list
from tournaments.history import describe_changes
from tournaments.people.entrant import Entrant
from tournaments.tables import hall
from tournaments.tables.standings import standings_table

GRADES = {"Finn": "12k", "Ann": "3d", "Eva": "8k", "Ben": "2d", "Cy": "1d", "Dan": "1d"}


@pytest.fixture
def day(make):
    players = [Entrant(name, grade=grade, club="Elm") for name, grade in GRADES.items()]
    return make(players, kind="go", planned_rounds=3)


def mms(day):
    snapshot = day.snapshot
    return {snapshot.by_id[entry].name: score for entry, score in snapshot.pairing_scores(snapshot.published).items()}


def enter(day, name, grade):
    entries.add_entries(day.section, day.by, [Entrant(name, grade=grade)])


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann Abel 3d Lyon\nBen Le Roy 5 kyu Paris",
        "Ann Abel\t3d\tLyon\nBen Le Roy\t5 kyu\tParis",
        "Name,Rank,Club\nAnn Abel,3d,Lyon\nBen Le Roy,5 kyu,Paris",
        "Name;Rating;Club\nAnn Abel;3d;Lyon\nBen Le Roy;5 kyu;Paris",
    ],
)
def test_a_list_with_grades_is_read_in_any_of_its_forms(pasted):
    assert [(row.name, row.grade, row.club, row.errors) for row in read_list(pasted).rows] == [
        ("Ann Abel", "3d", "Lyon", ()),
        ("Ben Le Roy", "5 kyu", "Paris", ()),
    ]


def test_an_uploaded_list_brings_grades_ratings_countries_and_pins(day, signed_in):
    data = b"PIN,Name,Country,Club,Grade,GoR\n12345678,Gus Gray,FR,69Ly,4 dan,2410\n12345679,Hal Ho,UK,Leed,5K,1600"
    preview = signed_in.post(day.url("import_list"), {"file": SimpleUploadedFile("go.csv", data)})
    signed_in.post(day.url("import_list"), {"held": preview.context["held"].packed, "accept": "1"})
    gus, hal = day.entry("Gus Gray"), day.entry("Hal Ho")
    assert (gus.rating, gus.member.national_id, gus.member.federation) == (2410, "12345678", "FRA")
    assert hal.member.federation == "GBR"
    listed = texts(standings_table(day.snapshot, None, public=True), "name", "rating")
    assert (listed[0], listed[5]) == (("Gus Gray", "4d"), ("Hal Ho", "5k"))


def test_a_typed_grade_is_checked_and_a_missing_one_pointed_out(day, signed_in):
    refused = signed_in.post(day.url("players"), {"name": "Gus", "grade": "35k"})
    assert "Write a grade from 30k to 9d or 9p" in text(refused)
    signed_in.post(day.url("players"), {"name": "Gus", "grade": "4 Kyu"})
    signed_in.post(day.url("players"), {"name": "Hal"})
    page = text(signed_in.get(day.url("players")))
    assert "5 Gus 4k" in page
    assert "Hal has no grade such as 3k or 1d, and so starts at the floor." in page
    assert "The bar is 1d, and 4 players start there. The floor is 20k." in page


def test_the_suggested_bar_is_fixed_by_publishing_round_one_and_freed_by_undoing_that(day):
    day.pair()
    assert day.snapshot.options.bar == "1d"
    day.undo()
    assert day.snapshot.options.bar == ""
    day.publish()
    for name in ("Gus", "Hal", "Ida", "Jo"):
        enter(day, name, "5d")
    assert mms(day)["Gus"] == mms(day)["Dan"] == 30


def test_absences_and_rounds_after_leaving_earn_half_a_point_rounded_down(day, signed_in):
    day.say("Eva", 1, "unexcused")
    day.withdraw("Finn")
    day.play()
    assert (mms(day)["Eva"], mms(day)["Finn"]) == (22, 18)
    day.say("Eva", 2, "half")
    day.play()
    assert (mms(day)["Eva"], mms(day)["Finn"]) == (23, 19)
    address = day.url("settings", group="points")
    shown = {f.name: f.value() for f in signed_in.get(address).context["form"] if f.value() is not None}
    signed_in.post(address, shown | {"withdrawn": "0"})
    assert (mms(day)["Eva"], mms(day)["Finn"]) == (23, 18)


def test_a_corrected_grade_shows_what_it_moves_and_leaves_played_handicaps(day, signed_in):
    day.play()
    address = url_of("player", day.event, day.entry("Finn").id)
    shown = {f.name: f.value() for f in signed_in.get(address).context["form"] if f.value() not in (None, False)}
    assert "Finn 18 → 27 6 → 5" in text(signed_in.post(address, shown | {"grade": "3k"}))
    signed_in.post(address, shown | {"grade": "3k", "start_correction": -1, "confirmed": ""})
    assert (mms(day)["Finn"], day.board("Finn").handicap) == (26, 3)


def test_club_mates_whom_the_system_pairs_on_purpose_bring_no_warning(day):
    day.draft()
    assert not check_round(day.snapshot, 1)


def test_a_draft_says_when_a_handicap_no_longer_follows_from_the_scores(day):
    day.draft()
    day.edit("Finn", grade="14k")
    assert [finding.text(day.snapshot.names) for finding in check_round(day.snapshot, 1)] == [
        "Board 3 has a handicap of 3, where the scores give 5."
    ]


def test_grades_scores_and_handicaps_are_at_the_desk_on_paper_and_on_phones(day, signed_in, client):
    day.pair()
    assert "Eva 8k 22 1–0 ½–½ 0–1 18 Finn 12k 3 stones" in text(signed_in.get(day.url("desk")))
    assert "Eva 8k 22 Finn 12k 18 3 stones" in Pdf(signed_in.get(day.url("sheet", "pairings", "pdf"))).text
    assert texts(hall.by_school(day.snapshot), "name", "handicap")[-1] == ("Finn", "3 stones")
    assert Pdf(signed_in.get(day.url("sheet", "slips", "pdf"))).text.count("Black's handicap: 3 stones") == 1
    assert "Black's handicap: 3 stones" in text(client.get(day.url("public_player", day.entry("Finn").id)))
    assert client.get(day.url("public_pairings") + ".json").json()["rows"][2]["handicap"] == 3
    assert {client.get(address).status_code for address in all_pages(day)} == {200}


def test_a_masked_players_grade_is_not_public(day, client):
    day.edit("Finn", masked=True)
    day.pair()
    for address in all_pages(day, "Finn") + all_pages(day, "Eva"):
        assert not {"Finn", "12k"} & set(text(client.get(address)).replace("(", " ").replace(")", " ").split())


def test_a_changed_handicap_is_a_new_revision_which_undo_takes_back(day, signed_in):
    day.pair()
    before = stored()
    signed_in.post(day.url("handicap", 1, day.board("Finn").id), {"stones": "5"})
    assert (day.board("Finn").handicap, day.snapshot.rounds[1].revision) == (5, 2)
    assert texts(hall.notice(day.snapshot), "name", "handicap") == [("Eva", "5 stones"), ("Finn", "5 stones")]
    assert "White against Finn, 5 stones (before: board 3, White against Finn, 3 stones)" in text(
        signed_in.get(day.url("desk"))
    )
    assert "The director then changed the handicap." in text(signed_in.get(day.url("public_why", day.entry("Eva").id)))
    assert (
        describe_changes([day.event.changes.latest("id")])[0].sentence
        == "Set the handicap of Eva – Finn in round 1 to 5."
    )
    day.undo()
    assert stored() == before


def test_the_handicap_of_a_finished_game_is_corrected_without_a_new_revision(day):
    day.play()
    set_handicap(day.section, day.by, 1, day.board("Finn").id, 0)
    assert (day.board("Finn").handicap, day.snapshot.rounds[1].revision) == (0, 1)


def test_a_handicap_is_refused_out_of_range_in_chess_and_from_a_helper(day, make, colleague):
    day.pair()
    game = day.board("Finn").id
    for stones in (10, -1, None):
        with pytest.raises(Refusal, match="from 0 to 9"):
            set_handicap(day.section, day.by, 1, game, stones)
    assert colleague("helper").post(day.url("handicap", 1, game), {"stones": "5"}).status_code == 403
    chess = make(2, name="Chess")
    chess.pair()
    with pytest.raises(Refusal, match="without handicaps"):
        set_handicap(chess.section, chess.by, 1, chess.board("Ann").id, 2)
    with pytest.raises(Refusal):
        set_handicap(day.section, day.by, 1, chess.board("Ann").id, 2)
    assert day.board("Finn").handicap == 3


def test_a_board_keeps_its_handicap_when_it_moves_and_a_new_one_gets_the_systems(day):
    day.pair()
    set_handicap(day.section, day.by, 1, day.board("Finn").id, 5)
    by_hand.move_board(day.section, day.by, 1, day.board("Finn").id, 9)
    assert day.board("Finn").handicap == 5
    enter(day, "Gus", "15k")
    mend(day, come=["Gus"], gone=["Finn"])
    assert (day.boards()[-1], day.board("Gus").handicap) == (("Eva", "Gus"), 6)
    assert_sound()


def test_after_a_swap_the_weaker_player_still_has_black_and_the_handicap(day):
    day.pair()
    by_hand.swap_players(day.section, day.by, 1, *day.ids("Finn", "Dan"))
    assert {("Ann", "Finn"), ("Dan", "Eva")} <= set(day.boards())
    assert (day.board("Finn").handicap, day.board("Eva").handicap) == (9, 7)


def test_a_tournament_moves_to_another_site_with_its_handicaps(make, club):
    def run():
        day = make([Entrant(name, grade=grade) for name, grade in GRADES.items()], kind="go")
        day.edit("Ann", start_correction=1)
        day.pair()
        set_handicap(day.section, day.by, 1, day.board("Finn").id, 5)
        return exported(day, "archive"), (state(day), mms(day)), day.by

    data, before, by = elsewhere(run)
    day = bring(club, data, by)
    assert ((state(day), mms(day)), day.board("Finn").handicap) == (before, 5)
