"""What a correction does to a knockout's later matches, in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from pairing.knockout.bracket import BracketMatch
from tournaments.snapshot import Board, Snapshot
from tournaments.text.names import spoken


def _board(snapshot: Snapshot, match: BracketMatch) -> Board | None:
    return snapshot.board_of(match.round, snapshot.entry(match.pair[0]).id) if match.pair else None


def _sentences(snapshot: Snapshot, was: Board | None, board: Board | None) -> Iterator[str]:
    def say(sentence: str, about: Board, *entries: str) -> str:
        names = dict(zip("abc", (spoken(snapshot.names[entry]) for entry in entries or about.entries), strict=False))
        return sentence % {"round": about.round_number, "result": about.result.label, **names}

    if was and board and was.id == board.id:
        for seat in (board.first, board.second) if was.result != board.result else ():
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


def mended_matches(before: Snapshot, after: Snapshot) -> list[str]:
    """A line for each match that changes. A correction leaves the shape of the bracket as it is."""
    both = zip(before.bracket().matches, after.bracket().matches, strict=False)
    lines = (" ".join(_sentences(before, _board(before, old), _board(after, new))) for old, new in both)
    return list(filter(None, lines))
