import pytest

from tests.tournaments.public.reading import cells, event_url, link, rows, text
from tournaments.actions import by_hand, side_games
from tournaments.models import Game, Seat
from tournaments.people.entrant import Entrant


def test_the_sections_address_opens_on_what_matters_now(make, client):
    day = make(6)

    def shown():
        return text(client.get(day.url("public_section")))

    assert "Round 1 is not paired yet" in shown()
    assert "Finn" in shown()
    day.pair()
    assert "3 results to come" in shown()
    day.finish()
    assert "Standings after round 1" in shown()


def test_with_rounds_published_in_advance_the_pairings_open_on_the_one_to_be_played(make, client):
    day = make(8)
    day.play(3)
    Game.objects.filter(round__number__gt=1).update(status="open")  # As an imported round robin has them.
    Seat.objects.filter(round__number__gt=1).update(outcome="pending")
    day.set(time_control="5 min")
    assert "<title>Round 2 pairings" in client.get(day.url("public_section")).text
    assert "Ann · round 2" in text(client.get(event_url(day, "public_find", q="ann")))
    assert "Round 2 pairings by name" in text(client.get(event_url(day, "hall")))


def test_the_pairings_list_the_boards_and_then_the_bye(make, client):
    day = make(5)
    day.set_event(board_names={"1": "Stage"})
    day.pair()
    day.result("Ann", "1-0")
    assert rows(client.get(day.url("public_pairings"))) == [
        ["Stage", "Ann", "1–0", "Cy"],
        ["2", "Dan", "", "Ben"],
        ["", "Eva", "", "Bye (1 point)"],
    ]


@pytest.mark.parametrize("page", ["section", "pairings", "standings", "crosstable"])
def test_a_round_that_is_not_there_gets_the_latest_and_a_word_why(make, client, page):
    day = make(8)
    day.play(1)
    assert "Round 2 is not out yet" in text(client.get(day.url(f"public_{page}", round=2)))
    for bad in ("abc", "-1", "99", "1.5", "²", "9" * 5000):
        reply = client.get(day.url(f"public_{page}", round=bad))
        assert "There is no such round" in text(reply)
        assert rows(reply)


def test_an_earlier_round_can_be_looked_up(make, client):
    day = make(8)
    day.play(2)
    assert [(row[1], row[3]) for row in rows(client.get(day.url("public_pairings", round=1)))] == day.boards(1)
    assert rows(client.get(day.url("public_standings", round=1)))[0][3] == "1"


def test_a_section_without_colours_says_table_and_never_white_or_black(make, client):
    day = make(5, colours=False)
    day.play(1)
    day.pair()
    [ann] = day.ids("Ann")
    pages = [day.url("public_pairings"), day.url("public_pairings", show="names"), day.url("public_player", ann)]
    pages += [event_url(day, "public_find", q="ann"), event_url(day, "hall"), day.url("public_why", ann)]
    for address in pages:
        words = text(client.get(address))
        assert "Table" in words
        assert not [word for word in ("White", "Black", "Board") if word in words], address


def test_the_details_of_the_event_are_beside_the_pairings(make, client):
    day = make(4, time_control="25 min + 10 s", round_times={"1": "2031-03-08T10:00", "2": "2031-03-08T11:30"})
    day.set_event(venue="The library", chief_arbiter="Ines Costa", arbiters="Ravi Iyer", announcement="Lunch at one")
    day.play(1)
    for address in (day.url("public_pairings"), event_url(day, "public_event")):
        words = text(client.get(address))
        for detail in ("25 min + 10 s", "The library", "Ines Costa", "Ravi Iyer", "Lunch at one", "Sat 8 Mar, 10:00"):
            assert detail in words
        assert "Round 2 starts Sat 8 Mar, 11:30." in words


def test_a_revision_says_who_has_to_move(make, client):
    day = make(6)
    day.pair()
    by_hand.swap_players(day.section, day.by, 1, *day.ids("Ann", "Cy"))
    words = text(client.get(day.url("public_pairings")))
    assert "Revision 2: 4 players have new pairings" in words
    assert "Ann: Board 3 · White, against Finn (was Board 1)" in words
    assert "Changed since" in text(client.get(event_url(day, "public_find", q="ann")))
    assert "Changed since" not in text(client.get(event_url(day, "public_find", q="ben")))


def test_postponed_and_side_games_stay_in_sight(make, client):
    day = make(8)
    day.pair()
    day.result("Ann", "postponed")
    day.finish()
    day.pair()
    side_games.add_side_game(day.section, day.by, 2, *day.ids("Ann", "Hal"))
    pairings = client.get(day.url("public_pairings"))
    assert "Postponed from earlier rounds: Ann – Eva (round 1)." in text(pairings)
    assert ["Extra", "Ann", "", "Hal"] in rows(pairings)
    card = text(client.get(event_url(day, "public_find", q="ann")))
    assert "Still to play: Eva, from round 1" in card
    assert "Still to play: Hal, from round 2 · White · Side game" in card


def test_a_board_number_opens_the_reasons_for_its_pairing(make, client):
    day = make(7)
    day.play(1)
    day.pair()
    top_board = cells(client.get(day.url("public_pairings")))[0]
    assert "Both have 1." in text(client.get(link(top_board[0])))
    assert "Gus is the lowest-ranked" in text(client.get(day.url("public_why", *day.ids("Gus"), round=1)))


def test_namesakes_are_told_apart(make, client):
    day = make([Entrant("Lee, Sam", 1500, club="Oak"), Entrant("Lee, Sam", 1400, club="Elm")])
    day.pair()
    assert rows(client.get(day.url("public_pairings"))) == [["1", "Lee, Sam (Oak)", "", "Lee, Sam (Elm)"]]


def test_a_link_preview_names_the_event_and_shows_the_table(make, client, settings):
    settings.PUBLIC_URL = "https://chess.example"
    day = make(4)
    day.pair()
    html = client.get(day.url("public_section")).text
    assert '"og:title" content="Winter Open"' in html
    assert '"og:description" content="Round 1 pairings"' in html
    assert f'"og:image" content="https://chess.example{day.url("public_file", "pairings", "png", round=1)}"' in html


def test_the_events_page_shows_how_far_each_section_is(make, club, director, client):
    day = make([Entrant(name, section="Open" if name < "E" else "Juniors") for name in "ABCDEF"])
    day.play(1)
    words = text(client.get(event_url(day, "public_event")))
    assert "Open After round 1 of 3" in words
    assert "Juniors 2 players entered" in words


def test_an_empty_section_has_all_its_pages(club, make, client):
    day = make(0)
    for page in ("section", "pairings", "standings", "crosstable", "embed"):
        assert "Nobody is entered yet" in text(client.get(day.url(f"public_{page}")))
    assert "will appear here" in text(client.get(event_url(day, "hall")))
