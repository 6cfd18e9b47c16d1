from tests.tournaments.public.reading import event_url, rows, text
from tournaments.actions import sections
from tournaments.people.entrant import Entrant
from tournaments.site.chart import place_chart


def find(client, day, **query):
    return text(client.get(event_url(day, "public_find", **query)))


def test_a_few_letters_without_accents_find_board_colour_and_opponent(make, client):
    day = make(["Moreau, Émile", "Wójcik, Łukasz"])
    day.pair()
    assert "Board 1 · White against Wójcik, Łukasz (2150)" in find(client, day, q="emil")
    assert "Board 1 · Black against Moreau, Émile (2200)" in find(client, day, q="LUKASZ wojc")


def test_the_search_reaches_every_section_and_the_clubs(make, client):
    day = make([Entrant("Ann", section="Open"), Entrant("Ben", club="Oak Park", section="Juniors")])
    assert "Ben · Juniors" in find(client, day, q="oak")


def test_many_matches_are_listed_briefly_with_those_that_begin_so_first(make, client):
    day = make(["Joanna", *(f"Ann {letter}" for letter in "ABCDEFGHIJ")])
    words = find(client, day, q="ann")
    assert "Ann A" in words
    assert "Joanna" not in words
    assert "And 3 more" in words


def test_a_followed_players_card_goes_through_the_day(make, client):
    day = make(3, planned_rounds=2, round_times={"2": "2031-03-08T11:30"})

    def card(name):
        return find(client, day, cards="", follow=day.entry(name).id)

    assert "Not paired yet" in card("Ann")
    day.pair()
    assert "Board 1 · White" in card("Ann")
    assert "Bye (1 point)" in card("Cy")
    day.finish()
    assert "Won against Ben" in card("Ann")
    assert "Round 2: Sat 8 Mar, 11:30" in card("Ann")
    day.withdraw("Ben")
    assert "Withdrawn" in card("Ben")
    day.play(1)
    assert "Place 1" in card("Ann")


def test_a_player_who_changes_section_is_followed_there(make, client):
    day = make(4)
    juniors = sections.add_section(day.event, day.by, "Juniors")
    ann, ben = day.ids("Ann", "Ben")
    sections.move_entry(day.entry("Ann"), day.by, juniors)
    assert client.get(day.url("public_player", ann)).url.endswith(f"/juniors/players/{ann}")
    day.play(1)
    sections.move_entry(day.entry("Ben"), day.by, juniors)
    cards = find(client, day, cards="", follow=f"{ann},nobody,{ben}")
    assert "Ann · Juniors" in cards
    assert "Ben · Juniors" in cards


def test_a_player_of_another_event_is_not_found_here(make, client):
    day, other = make(2), make(2, name="Other")
    assert client.get(day.url("public_player", *other.ids("Ann"))).status_code == 404


def test_a_players_card_has_games_figures_and_places(make, client):
    day = make(4, planned_rounds=3)
    day.pair()
    day.wins("Cy")
    day.finish()
    day.play(1)
    page = client.get(day.url("public_player", *day.ids("Ann")))
    assert rows(page) == [["1", "Cy", "Lost", "0"], ["2", "Dan", "Won", "1"]]
    assert "Cy White · Board 1 · 2100" in text(page)
    assert "Performance2075" in text(page)
    assert 'aria-label="Round 1: place 3. Round 2: place 3. "' in page.text


def test_the_chart_puts_the_best_place_highest_and_labels_a_long_event_sparsely():
    low, high = place_chart([9, 1])
    assert high.y < low.y
    assert place_chart([1]) == []
    labelled = [point.round_number for point in place_chart([1] * 30) if point.labelled]
    assert labelled == list(range(3, 31, 3))
