"""What a kind of change is made of: its stored name, its details, its properties and its sentence.

Details are stored with the change as JSON. They hold ids and codes, never names.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypedDict, TypeVar, Unpack, cast

from crosstable.numbers import as_points
from tournaments.models import Change
from tournaments.text.names import join_with_and
from tournaments.text.vocabulary import Vocabulary

Details = TypeVar("Details", bound=Mapping[str, object])

UNKNOWN_NAME = "?"


class NoDetails(TypedDict):
    """For a kind that stores no details of its own."""


class SharedDetails(TypedDict, total=False):
    """The details that shared steps add to a change, whatever its kind."""

    desk: str  # The browser that sent it.
    warnings: list[list[Any]]  # Each is a `Finding`.
    doubts: int  # How many newcomers may be someone whom the club knows.
    revisions: dict[str, int]  # The new revision of each round, by "<section id> <round number>".
    dates_followed: list[str]  # Which of the event's "start" and "end" moved with its rounds.
    whole: bool  # A round robin's whole schedule was published.
    series: str  # The season or ladder concerned.
    members: list[str]  # The members concerned.
    count: int


def shared_details(change: Change) -> SharedDetails:
    """Return the change's own dictionary, not a copy."""
    return cast(SharedDetails, change.details)


def points_named(stored: str) -> str:
    """Return a stored fraction as it is shown: "3/2" becomes "1½"."""
    return as_points(Fraction(stored)) if stored else stored


class NamedChange(Generic[Details]):
    """A change together with the names that its sentence needs."""

    def __init__(
        self,
        change: Change,
        names: Mapping[str, str],
        section_names: Mapping[str, str],
        vocabulary: Vocabulary,
        original_sentence: str = "",
    ) -> None:
        self.details = cast(Details, change.details)
        self.shared_details = shared_details(change)
        self.entries = change.entries.split()
        self.round_number = change.round_number
        self.section_id = change.section_id
        self.names = names  # Of entries, sign-ups, members, seasons and ladders, by id.
        self.section_names = section_names
        self.vocabulary = vocabulary
        self.original_sentence = original_sentence  # For an undo, that of the change it goes back to.

    def name_of(self, id_: str) -> str:
        return self.names.get(id_, UNKNOWN_NAME)

    def names_of(self, ids: Sequence[str]) -> str:
        return join_with_and([self.name_of(id_) for id_ in ids], most=4)

    def name_at(self, ids: Sequence[str], index: int) -> str:
        """Return the name for `ids[index]`, or "" if the list is shorter."""
        return self.name_of(ids[index]) if index < len(ids) else ""

    def section_name(self, section_id: str) -> str:
        return self.section_names.get(section_id, UNKNOWN_NAME)

    def fill(self, sentence: str, **values: object) -> str:
        """Fill in the given values, and the placeholders who, first, second, section and round."""
        usual = {
            "who": self.names_of(self.entries),
            "first": self.name_at(self.entries, 0),
            "second": self.name_at(self.entries, 1),
            "section": self.section_names.get(self.section_id or "", ""),
            "round": self.round_number,
        }
        return sentence % (usual | values)


@dataclass(frozen=True)
class Kind(Generic[Details]):
    """One kind of change. `kinds.ChangeKind` lists them all."""

    name: str  # As stored in databases and archives, so it never changes.
    sentence: Callable[[NamedChange[Details]], str]
    can_be_undone: bool = True
    helper_may_undo: bool = False  # If they made it themselves.
    is_result: bool = False  # Its time says on which day the round was played.
    is_single_result: bool = False  # Its details are `results.GameDetails`.
    keeps_results: bool = False  # It concerns a game, but its author did not enter the result.
    discards_results: bool = False  # It may delete games that have results.
    is_previewed: bool = False  # Its effects are shown first, so it may discard later matches of a bracket.
    seats_by_hand: bool = False  # Whoever it puts on a board is checked in.
    allowed_in_bracket: bool = False  # An edit of a round that leaves who plays whom alone.
    may_show_late: bool = False  # It hides nothing and nobody waits for it, so a public page may lag behind it.

    def matches(self, change: Change) -> bool:
        return change.kind == self.name

    def details_of(self, change: Change) -> Details:
        """Return the details of a change that the caller knows to be of this kind."""
        return cast(Details, change.details)


class Properties(TypedDict, total=False):
    """The optional fields of `Kind`, as keyword arguments."""

    can_be_undone: bool
    helper_may_undo: bool
    is_result: bool
    is_single_result: bool
    keeps_results: bool
    discards_results: bool
    is_previewed: bool
    seats_by_hand: bool
    allowed_in_bracket: bool
    may_show_late: bool


def kind(
    name: str, **properties: Unpack[Properties]
) -> Callable[[Callable[[NamedChange[Details]], str]], Kind[Details]]:
    """Turn a function that words a change into a `Kind`. Its annotation gives the type of the details."""

    def define(sentence: Callable[[NamedChange[Details]], str]) -> Kind[Details]:
        return Kind(name, sentence, **properties)

    return define
