import pytest

from crosstable import Refusal
from tests.state import stored
from tests.tournaments.erasure.traces import open_event, sign_up
from tests.tournaments.public.reading import text
from tournaments.actions import sign_ups, teams
from tournaments.actions.club import members
from tournaments.actions.club.roster_import import import_members
from tournaments.actions.people.doubts import answer_doubts
from tournaments.domain.club.entrants import likely_duplicates
from tournaments.people.doubts import open_doubts
from tournaments.people.entrant import NEW, Entrant
from tournaments.people.known import people


@pytest.fixture
def two(life):
    """Li Wang, whose name is hidden, and Wang Li, who may be she."""
    life.game(Entrant("Li Wang", 1800, "Harbour", birth="1999", masked=True), "Ann")
    life.game(Entrant("Wang Li", email="li@example.org"), "Ben")
    return life.member("Li Wang"), life.member("Wang Li")


def test_one_page_asks_and_one_undo_takes_every_answer_back(life, signed_in, two):
    known, new = two
    life.event([Entrant("Cy Cole", 2000)])
    child = life.event([Entrant("Cy Cole", 700)]).entry("Cy Cole").member
    assert "This is Li Wang Harbour · 1800 · born 1999 · last in Week 1" in text(signed_in.get(life.url("who_is_who")))
    before = stored()
    reply = signed_in.post(life.url("who_is_who"), {f"who-{new.id}": known.id, f"who-{child.id}": "new"}, follow=True)
    assert "Known already: 1. New: 1." in reply.text and "Nobody is in doubt" in reply.text
    assert (life.ledger.game_counts[known.id], life.member("Li Wang").email) == (2, "li@example.org")
    assert not likely_duplicates(life.ledger), "two who were told apart are not pointed out again"
    life.undo()
    assert stored() == before


def test_an_answer_is_remembered_for_that_spelling(life, two):
    known, new = two
    answer_doubts(life.club, life.by, {new.id: known.id})
    assert life.event([Entrant("Wang Li")]).entry("Wang Li").member == known


def test_someone_else_is_shown_again_unless_they_asked_to_be_hidden_themselves(life, two):
    known, new = two
    answer = answer_doubts(life.club, life.by, {new.id: NEW})
    assert new.masked and not life.member("Wang Li").masked
    life.undo(answer)
    shy = life.event([Entrant("Wang, Li A.", masked=True)]).entry("Wang, Li A.").member
    answer_doubts(life.club, life.by, {shy.id: NEW})
    assert known.id in shy.may_be and life.member("Wang, Li A.").masked


def test_hiding_the_candidate_later_hides_whoever_may_be_them(life, client):
    first = life.event(["Li Wang"])
    second = life.event(["Wang Li"])
    assert "Wang" in client.get(second.url("public_standings")).text
    hiding = first.edit("Li Wang", masked=True)
    assert "Wang" not in client.get(second.url("public_standings")).text
    life.undo(hiding)
    assert not people(life.club_id).filter(masked=True)


def test_a_name_hidden_only_for_a_doubt_does_not_hide_the_member_it_turns_out_to_be(life):
    life.event([Entrant("Sam Ward", birth="1950", masked=True), Entrant("Sam Ward", birth="2010")])
    new, young = life.event([Entrant("Sam Ward")]).snapshot.entries[0].member, people(life.club_id).get(birth="2010")
    answer_doubts(life.club, life.by, {new.id: young.id})
    assert new.masked and [each.birth for each in people(life.club_id).filter(masked=True)] == ["1950"]


def test_someone_who_turns_out_to_be_entered_twice_keeps_their_first_entry(life):
    day = life.event(["Li Wang", "Ann", "Ben"])
    day.add("Wang Li")
    answer_doubts(life.club, life.by, {life.member("Wang Li").id: life.member("Li Wang").id})
    assert [entry.name for entry in day.snapshot.entries] == ["Li Wang", "Ann", "Ben"]


def test_two_who_have_both_played_in_one_section_are_not_joined(life):
    day = life.event(["Li Wang", "Ann", "Ben"])
    day.add("Wang Li")
    day.play()
    with pytest.raises(Refusal, match="both entered in Week 1"):
        answer_doubts(life.club, life.by, {life.member("Wang Li").id: life.member("Li Wang").id})
    assert len(open_doubts(life.club_id)) == 1


def test_a_second_desk_that_answers_too_changes_nothing(life, two):
    known, new = two
    answer_doubts(life.club, life.by, {new.id: NEW})
    assert answer_doubts(life.club, life.by, {new.id: known.id}) is None


def test_a_doubt_follows_its_candidate_through_a_merge(life, two):
    known, _new = two
    members.add_member(life.club, life.by, {"name": "Lily Wang-Roy"})
    members.merge_members(life.member("Lily Wang-Roy"), known, life.by)
    assert [each.name for each in open_doubts(life.club_id)[0].candidates] == ["Lily Wang-Roy"]


def test_a_helper_is_not_asked(life, colleague, two):
    known, new = two
    helper = colleague("helper")
    assert helper.get(life.url("who_is_who")).status_code == 403
    assert helper.post(life.url("who_is_who"), {f"who-{new.id}": known.id}).status_code == 403


def test_a_wish_to_be_hidden_that_comes_while_in_doubt_outlasts_the_answer(life, two):
    _known, new = two
    life.event([Entrant("Wang Li", email="li@example.org", masked=True)])
    answer_doubts(life.club, life.by, {new.id: NEW})
    assert life.member("Wang Li").masked


@pytest.mark.parametrize("where", ["entry", "member", "team"])
def test_a_name_corrected_to_that_of_a_hidden_member_is_a_doubt_and_hidden(life, where):
    known = life.game(Entrant("Dora Fifth", masked=True), "Ann").entry("Dora Fifth").member
    name = {"name": "Fifth, Dora"}
    if where == "team":
        team = life.event([Entrant("Elm", roster=(Entrant("Doar Fitfh"),))], kind="teams").entry("Elm")
        change = teams.edit_player(team, life.by, team.roster.get().id, name)
    elif where == "member":
        life.game("Doar Fitfh", "Ben")
        change = members.edit_member(life.member("Doar Fitfh"), life.by, name)
    else:
        change = life.game("Doar Fitfh", "Ben").edit("Doar Fitfh", **name)
    [doubt] = open_doubts(life.club_id)
    assert (doubt.member.name, doubt.member.masked, doubt.candidates) == ("Fifth, Dora", True, [known])
    life.undo(change)
    assert open_doubts(life.club_id) == [] and not life.member("Doar Fitfh").masked


def test_two_sign_ups_of_one_newcomer_that_are_approved_together_are_a_doubt(life):
    day = open_event(life, ["Ann"])
    rows = [sign_up(day, "Dora Fifth", masked=True), sign_up(day, "Fifth, Dora")]
    sign_ups.approve(day.event, life.by, {row.id: sign_ups.Approval(day.section_id) for row in rows})
    [doubt] = open_doubts(life.club_id)
    assert doubt.member.masked
    answer_doubts(life.club, life.by, {doubt.member.id: doubt.candidates[0].id})
    assert [entry.name for entry in day.snapshot.entries] == ["Ann", "Dora Fifth"]


def test_a_guest_becomes_a_member_by_a_doubt_from_the_roster_but_not_by_one_from_an_event(life):
    life.game(Entrant("Li Wang", status="guest"), Entrant("Bo Chen", status="guest"))
    import_members(life.club, life.by, [Entrant("Wang Li")])
    life.event([Entrant("Chen Bo")])
    answer_doubts(life.club, life.by, {each.member.id: each.candidates[0].id for each in open_doubts(life.club_id)})
    assert dict(people(life.club_id).values_list("name", "status")) == {"Li Wang": "member", "Bo Chen": "guest"}


def test_an_entry_renamed_to_a_hidden_name_is_hidden_though_its_person_has_other_events(life, client):
    life.event([Entrant("Dora Fifth", masked=True)])
    life.event([Entrant("Ann Lee")])
    day = life.event([Entrant("Ann Lee")])
    day.edit("Ann Lee", name="Fifth, Dora")
    assert "Fifth" not in client.get(day.url("public_standings")).text
