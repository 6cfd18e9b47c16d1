import pytest

from crosstable import Refusal
from tests.tournaments.exchange.ratings.samples import load
from tournaments.actions.exchange.players import import_list
from tournaments.exchange.list_plan import Mend, needs_preview, plan_list
from tournaments.exchange.lists import read_list
from tournaments.people.doubts import doubts_in
from tournaments.people.entrant import NEW, Entrant
from tournaments.snapshot import load_snapshots

CHENS = [Entrant("Wei Chen", 1900, "Elm"), Entrant("Wei Chen", 1500, "Oak")]


def accept(day, text, **mends):
    mends = {f"{key.removeprefix('line')}-1": mend for key, mend in mends.items()}
    return import_list(day.section, day.by, read_list(text), mends)


def planned(day, text):
    return plan_list(read_list(text), day.snapshot, load_snapshots(day.event), {}).lines


def people(day):
    return [(entry.name, entry.rating, entry.club) for entry in sorted(day.snapshot.entries, key=lambda e: e.arrival)]


def test_a_corrected_list_updates_people_in_one_change_that_can_be_undone(make):
    day = make([Entrant("Ada Okafor", 2100, "Elm"), Entrant("Ben Roy", 1800, "Elm", birth="2011-05-02")])
    before = people(day)
    accept(day, "Name;Rating;Club;Born;Byes\nOkafor, Ada;2104;;;2\nBen Roy;;Elm;2011;\nCy Cole;1500;Oak;;")
    assert people(day) == [("Okafor, Ada", 2104, "Elm"), ("Ben Roy", 1800, "Elm"), ("Cy Cole", 1500, "Oak")]
    assert day.entry("Ben Roy").member.birth == "2011-05-02"
    assert day.snapshot.not_playing(2) == {day.entry("Okafor, Ada").id: ("half_bye", "requested")}
    day.undo()
    assert people(day) == before and not day.snapshot.not_playing(2)


def test_the_same_list_again_changes_nothing(make):
    day, text = make([]), "Name,Rating,Club,Byes\nWei Chen,1900,Elm,1\nWei Chen,1500,Oak,\nSam Ward,,,\nSam Ward,,,"
    accept(day, text)
    assert accept(day, text) is None and len(people(day)) == 4


def test_namesakes_stay_apart_in_whatever_order_they_come(make):
    day = make(CHENS)
    accept(day, "Name,Rating,Club\nWei Chen,1520,Oak\nWei Chen,1880,Elm\nWei Chen,1000,Ash")
    assert people(day) == [("Wei Chen", 1880, "Elm"), ("Wei Chen", 1520, "Oak"), ("Wei Chen", 1000, "Ash")]


@pytest.mark.parametrize(
    ("entered", "text"),
    [
        (CHENS, "Wei Chen 1700"),
        (CHENS[:1], "Name,Rating,Club\nWei Chen,1500,Oak"),
        (CHENS[:1], "Wei Chenn 1900"),
        ([Entrant("Wei Chen", fide_id="99000004")], "Name,FIDE ID\nAda Okafor,99000004"),
    ],
)
def test_where_it_is_unclear_who_a_row_is_the_director_says(make, entered, text):
    day = make(entered)
    [line] = planned(day, text)
    unanswered = accept(day, text)
    assert "may be someone who is entered already" in line.doubts[0]
    assert len(people(day)) == len(entered) + 1 and len(doubts_in(day.event)) == 1, "a doubt holds nothing up"
    day.undo(unanswered)
    key = f"line{line.row.line}"
    change = accept(day, text, **{key: Mend(who=line.match.candidates[0].id)})
    assert change.details["updated"] == 1 and len(people(day)) == len(entered)
    day.undo(change)
    accept(day, text, **{key: Mend(who=NEW)})
    assert len(people(day)) == len(entered) + 1 and not doubts_in(day.event)


def test_an_id_knows_someone_whose_name_has_changed_and_tells_namesakes_apart(make):
    day = make([Entrant("Ada Okafor", 2100, fide_id="99000001"), Entrant("Wei Chen", 1800, fide_id="99000004")])
    accept(day, "Name,Rating,FIDE ID\nAda Roy,2100,99000001\nWei Chen,1700,99000005")
    assert people(day) == [("Ada Roy", 2100, ""), ("Wei Chen", 1800, ""), ("Wei Chen", 1700, "")]


def test_a_rating_of_10450_is_refused_until_it_is_mended_or_left_out(make):
    day, text = make([]), "Name,Rating\nAnn Lee,10450\nBen Roy,abc\nCy Cole,1500"
    assert "from 1 to 3500" in planned(day, text)[0].errors[0]
    with pytest.raises(Refusal, match="these lines: 2 and 3"):
        accept(day, text)
    assert people(day) == []
    accept(day, text, line2=Mend(name="Ann Lee", rating="1450"), line3=Mend(left_out=True))
    assert people(day) == [("Ann Lee", 1450, ""), ("Cy Cole", 1500, "")]


def test_rows_with_only_a_fide_id_are_filled_from_the_list_or_reported(make, club, tmp_path):
    load(club, tmp_path)
    day, text = make([], time_control="15+10"), "fide_id;\n99000001;\n99000002;\n99999999;\n"
    assert needs_preview(read_list(text), club)
    assert "99999999" in planned(day, text)[2].errors[0]
    accept(day, text, line4=Mend(left_out=True))
    assert people(day) == [("Okafor, Ada", 2050, ""), ("Okada, Ken", 2300, "")]
    assert (day.entry("Okafor, Ada").title, day.entry("Okafor, Ada").member.federation) == ("WFM", "NGR")


def by_section(day):
    return {snapshot.section.name: [entry.name for entry in snapshot.entries] for snapshot in load_snapshots(day.event)}


def test_the_sections_that_a_list_names_are_made_and_an_empty_one_is_not_left_over(make):
    day = make([], planned_rounds=3)
    accept(day, "Name,Section\nAnn Lee,Major\nBen Roy,Minor\nCy Cole,major")
    assert by_section(day) == {"Major": ["Ann Lee", "Cy Cole"], "Minor": ["Ben Roy"]}
    assert [section.planned_rounds for section in day.event.sections.all()] == [3, 3]
    day.undo()
    assert by_section(day) == {"Open": []}


def test_a_corrected_section_moves_someone_only_before_pairing_has_begun(make):
    day = make(["Ann Lee", "Ben Roy", "Cy Cole"])
    accept(day, "Name,Section\nCy Cole,Minor")
    day.pair()
    assert "Stays in Open" in planned(day, "Name,Section\nBen Roy,Minor")[0].doubts[0]
    accept(day, "Name,Section\nBen Roy,Minor\nDan Drew,Open")
    assert by_section(day) == {"Open": ["Ann Lee", "Ben Roy", "Dan Drew"], "Minor": ["Cy Cole"]}


def test_only_a_clean_list_of_new_people_needs_no_preview(make):
    event = make(["Ada Okafor"]).event
    assert not needs_preview(read_list("Ben Roy 1800"), event.club, event)
    assert needs_preview(read_list("Okafor, Ada 2104"), event.club, event)
