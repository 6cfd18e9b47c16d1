from fractions import Fraction

from tournaments.actions.players.entries import adjust_points
from tournaments.snapshot.reading import read_rows


def test_a_section_alone_in_its_event_is_read_in_nine_queries(make, django_assert_num_queries):
    day = make(9)
    day.play(2)
    with django_assert_num_queries(9):
        read_rows(day.section_id)


def test_the_points_after_each_round_are_those_of_the_crosstable_rewound_to_it(make):
    day = make(9)
    day.play(3, seed=1)
    adjust_points(day.entry("Ann"), day.by, 2, Fraction(-1, 4), "Late")
    adjust_points(day.entry("Ben"), day.by, 4, Fraction(1), "For a round to come")
    snapshot = day.snapshot
    for number in range(5):
        table = snapshot.after(number)
        expected = {snapshot.entry(player.number).id: table.score(player) for player in table.players}
        assert snapshot.scores(number) == expected
