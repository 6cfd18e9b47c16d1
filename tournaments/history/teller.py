"""What a change's sentence is made from, and the register of sentences by kind of change."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from crosstable.numbers import as_points
from tournaments.models import Change
from tournaments.text.names import listed
from tournaments.text.vocabulary import Vocabulary


class Teller:
    """Fills a sentence's placeholders: any detail of the change, and who, first, second, section, round and count."""

    def __init__(
        self, change: Change, names: Mapping[str, str], sections: Mapping[str, str], words: Vocabulary
    ) -> None:
        self.words = words
        self.details: dict[str, Any] = change.details
        self.entries = change.entries.split()
        self.round_number = change.round_number
        self.names = names
        self.sections = sections
        self.section_id = change.section_id
        self.section = sections.get(change.section_id or "", "")

    def who(self, entries: Sequence[str]) -> str:
        return listed([self.names.get(entry, "?") for entry in entries], most=4)

    def __call__(self, sentence: str, **more: object) -> str:
        first, second = [*(self.names.get(entry, "?") for entry in self.entries[:2]), "", ""][:2]
        usual = {"who": self.who(self.entries), "first": first, "second": second, "count": len(self.entries)}
        points = {"points": as_points(Fraction(self.details["points"]))} if self.details.get("points") else {}
        return sentence % (usual | {"section": self.section, "round": self.round_number} | self.details | points | more)


Sentence = Callable[[Teller], str]
SENTENCES: dict[str, Sentence] = {}


def tells(kind: str) -> Callable[[Sentence], Sentence]:
    def register(sentence: Sentence) -> Sentence:
        SENTENCES[kind] = sentence
        return sentence

    return register
