"""The types in which a `Definition` declares what it reads, what it needs and where it is offered."""

from enum import Enum, auto
from typing import NamedTuple

from crosstable.i18n import gettext_noop

# How many games away from a player someone is.
ONESELF, OPPONENTS, THEIR_OPPONENTS = 0, 1, 2


class Inputs(NamedTuple):
    """Whose private facts a player's figure rests on. Public pages withhold a figure that reads a hidden player's."""

    ratings: tuple[int, ...] = ()  # Of those who are so many played games away, such as `(OPPONENTS,)`.
    grades: tuple[int, ...] = ()  # The same for the grade in a McMahon starting score. Forfeits count as games here.
    whole_field: bool = False  # Anyone's figure may give away anyone's rating, grade or pairing number.


RESULTS_ONLY = Inputs()
WHOLE_FIELD = Inputs(whole_field=True)


class Requirement(Enum):
    """What a tie-break needs in order to work. `check_order` warns where it is missing."""

    COLOURS = auto()
    MATCH_SCORES = auto()  # Such as 2–1.
    SOME_RATINGS = auto()  # At least one rated player. A tie-break that takes /U needs everyone rated.
    ROUND_ROBIN = auto()
    SEVERAL_BOARDS = auto()
    EQUAL_GAME_POINTS = auto()  # Game points come earlier in the order.


class Heading(Enum):
    """The headings of the catalogue, in order. The values are untranslated."""

    SCORE = gettext_noop("Score")
    TWO_SCORES = gettext_noop("The two scores")
    TIED_TEAMS = gettext_noop("Matches between the tied teams")
    OPPONENTS = gettext_noop("Opponents' results")
    BOARDS = gettext_noop("Boards")
    OWN_GAMES = gettext_noop("The player's own games")
    OWN_MATCHES = gettext_noop("The team's own matches")
    RATINGS = gettext_noop("Ratings")
    US_CHESS = gettext_noop("US Chess")
    CARD_GAMES = gettext_noop("Card games and matches")
    KEIZER = gettext_noop("Keizer")
    GO = gettext_noop("Go")
    KNOCKOUT = gettext_noop("Knockout")
    BRIDGE = gettext_noop("Bridge")
    OTHER = gettext_noop("Other")
    LAST_RESORT = gettext_noop("Last resort")


class Listing(NamedTuple):
    """Where the catalogue offers a tie-break, and with which modifiers."""

    heading: Heading
    variants: tuple[str, ...] = ("",)  # What follows the code in each entry, such as "/C1". "" is the plain code.
    position: int = 99  # Under the heading, the lowest first. Equal ones keep the order of the registry.


UNDER_OTHER = Listing(Heading.OTHER)
