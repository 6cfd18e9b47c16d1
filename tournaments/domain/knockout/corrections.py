"""What a correction does to a knockout's later matches, in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.domain.knockout.stages import board_of_match
from tournaments.snapshot import Board, Snapshot
from tournaments.text.names import first_name_first


def _sentences(snapshot: Snapshot, was: Board | None, board: Board | None) -> Iterator[str]:
    """Describe how one match of the bracket changes from `was` to `board`."""

    def say(sentence: str, about: Board, *entries: str) -> str:
        names = [first_name_first(snapshot.names[entry]) for entry in entries or about.entries]
        placeholders = dict(zip("abc", names, strict=False))
        return sentence % {"round": about.round_number, "result": about.result.label, **placeholders}

    if was and board and was.id == board.id:
        if was.result == board.result:
            return
        for seat in (board.first, board.second):
            if seat.advances:
                yield say(_("%(a)s still goes through. To change that, open the game afterwards."), board, seat.entry)
        return
    stays = set(was.entries) & set(board.entries) if was and board else set()
    if was and board and len(stays) == 1:
        [entry] = stays
        sentence = _("Round %(round)s: %(a)s replaces %(b)s against %(c)s.")
        yield say(sentence, board, board.opposite(entry).entry, was.opposite(entry).entry, entry)
    else:
        if was:
            yield say(_("Round %(round)s: %(a)s – %(b)s is taken out."), was)
        if board:
            yield say(_("Round %(round)s: %(a)s plays %(b)s."), board)
    if was and was.result.begun:
        yield say(_("The result of %(a)s – %(b)s, %(result)s, is discarded."), was)


def describe_changed_matches(before: Snapshot, after: Snapshot) -> list[str]:
    """Return a line for each match that a correction changes. The bracket's shape never changes."""
    lines = []
    for old, new in zip(before.bracket().matches, after.bracket().matches, strict=False):
        line = " ".join(_sentences(before, board_of_match(before, old), board_of_match(after, new)))
        if line:
            lines.append(line)
    return lines
