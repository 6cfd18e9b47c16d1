import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.people.names import Likeness, likeness, parse, sort_key
from tournaments.people.search import Query, searchable

SEARCHES = [
    ("mueller", "Müller, Jörg", True),
    ("muller jorg", "Müller, Jörg", True),
    ("Jörg Müller", "Mueller, Joerg", True),
    ("muller", "Mueller, Joerg", False),
    ("mueller", "Muller, Jorg", False),
    ("dr weiss", "Weiß, Anna", True),
    ("obrien", "Seán O'Brien", True),
    ("o'brien", "Sean OBrien", True),
    ("सुनील", "सुनील जोशी", True),
    ("सुनील", "सोनाली जोशी", False),
    ("محمد", "مُحَمَّد علي", True),
    ("ΝΙΚΟΣ", "Νίκος Παπάς", True),
]


def alike(one, other):
    return likeness(parse(one), parse(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Fifth, Dora", "Dora Fifth"),
        ("FIFTH,DORA", "dora  fifth"),
        ("Müller, Jörg", "Mueller, Joerg"),
        ("Müller, Jörg", "Jorg Muller"),
        ("Müller, Jörg", "Jorg Mueller"),
        ("Mu\u0308ller, Jo\u0308rg", "Joerg Mueller"),
        ("Søren Ågård", "Aagaard, Soeren"),
        ("Prof. Dr. med. Anna Weiß", "Weiss, Anna"),
        ("Weiß,Anna,Dr.", "Anna Weiss, PhD"),
        ("Dipl.-Ing. Hans Berg", "Berg, Hans"),
        ("Mag.a Dr.in Anna Berg", "Anna Berg, M.Sc."),
        ("PD Dr. Hans Berg", "Assoc. Prof. Hans Berg, MBA"),
        ("Wang，Li", "Li Wang"),
        ("علي، محمد", "محمد علي"),
        ("van der Berg, Jan", "Jan van der Berg"),
        ("Smith, John, Jr.", "John Smith Jr"),
        ("O'Brien, Seán", "Sean OBrien"),
        ("Jean-Pierre Roux", "Roux, Jean Pierre"),
        ("Фёдоров, Пётр", "Петр Федоров"),
        ("★", "★"),
    ],
)
def test_these_are_one_name(one, other):
    assert alike(one, other) is Likeness.SAME


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Xu, Li", "Xue, Li"),
        ("सुनील जोशी", "सोनाली जोशी"),
        ("สมชาย ใจดี", "สมชัย ใจดีมาก"),
        ("John Smith Jr", "John Smith Sr"),
        ("Mia Fox", "Max Fox"),
        ("Player 11", "Player 12"),
        ("Ing Wei Tan", "Bo Tan"),
        ("Chinedu Mba", "Chinedu"),
        ("MBA, Chinedu", "Chinedu"),
        ("★", "☆"),
    ],
)
def test_these_are_two_names(one, other):
    assert alike(one, other) < Likeness.SIMILAR


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Li Wang", "Wang Li", Likeness.REORDERED),
        ("Fifth Dora", "Fifth, Dora", Likeness.REORDERED),
        ("Jon Smith", "John Smith", Likeness.SIMILAR),
        ("Smith, J.", "John Smith", Likeness.SIMILAR),
        ("John A. Smith", "John Smith", Likeness.SIMILAR),
        ("John Smith Jr", "John Smith", Likeness.SIMILAR),
        ("Xiao Ming Li", "Li, Xiaoming", Likeness.SIMILAR),
        ("Jorg Muller", "Joerg Mueller", Likeness.SIMILAR),
        ("Hans Muller", "Hans Mueller", Likeness.SIMILAR),
        ("مُحَمَّد علي", "محمد علي", Likeness.SIMILAR),
    ],
)
def test_these_are_too_close_to_call(one, other, expected):
    assert alike(one, other) is expected


def test_a_title_is_passed_over_in_a_list_but_a_name_that_looks_like_one_is_not():
    names = ["Dr. Weiß", "Zeller", "Drake", "Mag Ortiz", "Md. Rahman", "Dr"]
    assert sorted(names, key=sort_key) == ["Dr", "Drake", "Mag Ortiz", "Md. Rahman", "Dr. Weiß", "Zeller"]


@pytest.mark.parametrize(("typed", "name", "found"), SEARCHES)
def test_a_search_follows_the_same_rules(typed, name, found):
    assert (Query(typed).is_within(searchable(name)), Query(typed).begins_words_of(searchable(name))) == (found, found)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(max_size=30), st.text("aeouäöüåø ,.'Dr", max_size=12))
def test_any_text_is_itself_and_likeness_has_no_direction(one, other):
    assert alike(one, other) is alike(other, one)
    assert alike(one, one) is (Likeness.SAME if one.strip() else Likeness.NONE)
