import pytest

from tests.tournaments.public.reading import text

pytestmark = pytest.mark.django_db  # Every public page is built inside one consistent read.


def calculate(client, *games):
    query = {}
    for number, (score, result) in enumerate(games, 1):
        query |= {f"score{number}": score, f"result{number}": result}
    return client.get("/calculator", query)


def test_five_opponents_give_the_four_tie_breaks_with_their_working(client):
    page = calculate(client, ("4", "1"), ("3½", "0.5"), ("", ""), ("3", "1"), ("2,5", "0"), ("2", "0.5"))
    for figure in ("Buchholz 15", "Buchholz Cut-1 13", "Buchholz Median-1 9", "Sonneborn-Berger 9¾"):
        assert figure in text(page)
    assert "Opponent 6 Draw: opponent's score cut 2" in text(page)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (("abc", "1"), "Write points as a number"),
        (("-1", "1"), "Points go from 0"),
        (("3", ""), "Choose your result"),
        (("", "1"), "Type this opponent's score"),
        (("3", "7"), "Select a valid choice"),
        (("", ""), "at least one opponent"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(client, game, message):
    page = calculate(client, game)
    assert message in text(page)
    assert not game[0] or f'value="{game[0]}"' in page.text


def test_more_lines_appear_as_they_are_filled(client):
    assert 'name="score8"' not in client.get("/calculator").text
    assert 'name="score9"' in calculate(client, *[("3", "1")] * 7).text
