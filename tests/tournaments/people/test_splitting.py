import pytest

from tests.state import stored
from tournaments.actions.people.splitting import split
from tournaments.addresses import url_of
from tournaments.exchange.archive import archive_of, read_archive, write_archive
from tournaments.people.entrant import Entrant
from tournaments.people.known import people


@pytest.fixture
def joined(life):
    """A child who was taken for the adult of his name, and gave him his year of birth."""
    adult = life.game(Entrant("John Smith", email="dad@example.org"), "Ann")
    return adult, life.game(Entrant("John Smith", birth="2015"), "Ben")


def test_someone_else_takes_their_games_and_their_details_along_and_it_can_be_undone(life, signed_in, joined):
    _adult, child = joined
    address, before = url_of("split_member", child.event, life.member("John Smith").id), stored()
    assert address in signed_in.get(url_of("player", child.event, child.entry("John Smith").id)).text
    form = signed_in.get(address).context["form"]
    assert form["details"].value() == ["birth"]
    assert (
        "Said that John Smith is someone else."
        in signed_in.post(address, {"to": "new", "details": "birth"}, follow=True).text
    )
    father, son = (day.entry("John Smith").member for day in joined)
    assert [(each.birth, each.email) for each in (father, son)] == [("", "dad@example.org"), ("2015", "")]
    assert [life.ledger.game_counts[each.id] for each in (father, son)] == [1, 1]
    assert "Perhaps the same person" not in signed_in.get(life.url("members")).text
    assert read_archive(write_archive(archive_of(child.event)))
    child.undo()
    assert stored() == before


def test_the_entry_can_go_to_another_member(life, signed_in, joined):
    _adult, child = joined
    other = life.event([Entrant("Jon Smith", birth="2015", member="new")]).entry("Jon Smith").member
    address = url_of("split_member", child.event, life.member("John Smith").id)
    assert "Jon Smith · born 2015" in signed_in.get(address).text
    signed_in.post(address, {"to": other.id, "details": "birth"})
    assert child.entry("John Smith").member == other


def test_a_hidden_name_stays_hidden_for_both(life, joined):
    adult, child = joined
    adult.edit("John Smith", masked=True)
    split(child.event, life.member("John Smith"), life.by)
    assert [each.masked for each in people(life.club_id).filter(name="John Smith")] == [True, True]


def test_a_hidden_name_stays_hidden_when_the_entry_goes_to_another_member(life, joined):
    _adult, child = joined
    other = life.event([Entrant("Jon Smith", member="new")]).entry("Jon Smith").member
    child.edit("John Smith", masked=True)
    split(child.event, life.member("John Smith"), life.by, other.id)
    assert life.member("Jon Smith").masked


def test_a_player_of_a_team_can_be_someone_else(life):
    life.game("John Smith", "Ann")
    league = life.event([Entrant("Elm", roster=(Entrant("John Smith"),))], kind="teams")
    old = life.member("John Smith")
    split(league.event, old, life.by)
    assert league.entry("Elm").roster.get().member != old and old.entries.count() == 1


def test_renaming_an_entry_leaves_their_other_events_alone_until_asked(life, signed_in):
    first, second = life.game("Ann Lee", "Ben"), life.game("Ann Lee", "Cy")
    member = life.member("Ann Lee")
    second.edit("Ann Lee", name="Ann Roy")
    assert (first.boards(), life.member("Ann Lee")) == ([("Ann Lee", "Ben")], member)
    page = signed_in.get(url_of("player", second.event, second.entry("Ann Roy").id)).text
    assert "Elsewhere in the club they are Ann Lee." in page
    signed_in.post(url_of("rename_everywhere", second.event, member.id))
    assert (first.boards(), life.member("Ann Roy")) == ([("Ann Roy", "Ben")], member)


def test_an_entry_given_quite_another_name_does_not_lead_that_name_to_the_member(life):
    life.game("Ann Lee", "Ben")
    life.game("Ann Lee", "Cy").edit("Ann Lee", name="Dora Fifth")
    assert life.event([Entrant("Dora Fifth")]).entry("Dora Fifth").member != life.member("Ann Lee")


def test_a_new_name_everywhere_moves_no_pairing_number_that_is_in_use(life, signed_in):
    day = life.event([Entrant("Ann Lee"), Entrant("Ben Roy")])
    day.play()
    signed_in.post(life.url("edit_member", life.member("Ann Lee").id), {"name": "Zoe Lee", "initial-name": "Ann Lee"})
    assert [entry.name for entry in day.snapshot.entries] == ["Zoe Lee", "Ben Roy"]


def test_renaming_a_player_of_a_team_asks_before_it_reaches_other_events(life, signed_in):
    life.game("Ann Lee", "Ben")
    league = life.event([Entrant("Elm", roster=(Entrant("Ann Lee"),))], kind="teams")
    team = league.entry("Elm")
    address = url_of("team_player", league.event, team.id, team.roster.get().id)
    data = {"name": "Ann Roy", "initial-name": "Ann Lee"}
    assert "Rename them in their other events too" in signed_in.post(address, data).text
    assert team.roster.get().member.name == "Ann Lee"
    signed_in.post(address, data | {"everywhere": "on"})
    assert team.roster.get().member.name == "Ann Roy"
