"""The names of changed fields, for a sentence."""

from collections.abc import Iterable

from tournaments.text.field_labels import label_of
from tournaments.text.names import listed
from tournaments.text.vocabulary import CHESS, Vocabulary


def fields_named(fields: Iterable[str], vocabulary: Vocabulary = CHESS) -> str:
    return listed([label_of(name, vocabulary) for name in fields])
