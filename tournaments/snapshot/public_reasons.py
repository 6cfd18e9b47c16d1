"""Which of a pairing's stored reasons the public is told. Each declares what it rests on: see `pairing.disclosure`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pairing.basis import Basis
from pairing.disclosure import basis_of
from tournaments.snapshot.section import Snapshot
from tournaments.text.names import fold

_BASIS_OF_OWN_REASONS = dict.fromkeys(("repaired", "house_game"), Basis.SCHEDULE)


class PublicReasons(NamedTuple):
    told: list[Any]
    recorded: bool  # False for an imported pairing, which has no reasons.
    by_private_rule: bool  # A director's rule played a part. The public is told no more than that.


def _are_club_mates(view: Snapshot, entries: Sequence[str], round_number: int) -> bool:
    """Whether the section's own rule keeps them apart, which anyone can see from their clubs."""
    column, until = view.section.keep_apart, view.section.keep_apart_until
    if not column or (until and round_number > until):
        return False
    clubs = {fold(getattr(view.by_id[entry], column)) for entry in entries}
    return len(clubs) == 1 and "" not in clubs


def _score_reasons(view: Snapshot, seated: Sequence[str], round_number: int) -> list[Any]:
    """Return the reason about the two scores. The engine's own is not used: it depends on the whole field."""
    if len(seated) < 2 or round_number == 1 or not view.structure.pairs_by_score or view.system.figures:
        return []
    scores = view.scores(round_number - 1)
    # A hidden player comes first, or the sentence would end in "Player 5 0".
    one, other = sorted(seated, key=lambda entry: (entry not in view.hidden, -scores[entry]))
    if scores[one] == scores[other]:
        return [["same_score", [], {"score": str(scores[one])}]]
    return [["different_scores", [one, other], {"score": str(scores[one]), "other_score": str(scores[other])}]]


def public_reasons(view: Snapshot, stored: list[Any], seated: Sequence[str], round_number: int) -> PublicReasons:
    """Filter a pairing's stored reasons for the public.

    `seated` are the two at the board, or the one with the bye. With a hidden player in the field, a reason
    that rests on the field is left out even if it names only others: whether it holds would tell where the
    hidden player stands.
    """
    nobody_hidden = not view.without_rating
    told = []
    if stored and not nobody_hidden:
        told = _score_reasons(view, seated, round_number)
    by_private_rule = False
    for reason in stored:
        code, named, _facts = reason
        basis = _BASIS_OF_OWN_REASONS.get(code) or basis_of(code)
        if any(entry not in view.by_id for entry in named):  # Since removed, and perhaps hidden.
            continue
        is_public = {
            Basis.SCHEDULE: True,
            Basis.BOARD: view.without_rating.isdisjoint([*seated, *named]),
            Basis.FIELD: nobody_hidden,
            Basis.KEPT_APART: nobody_hidden and _are_club_mates(view, named, round_number),
            Basis.MET_ANYWAY: view.without_rating.isdisjoint(seated) and _are_club_mates(view, seated, round_number),
        }.get(basis, False)
        if is_public:
            told.append(reason)
        elif nobody_hidden and basis is not Basis.MET_ANYWAY:  # Which would point at the two at the board.
            by_private_rule = True
    if by_private_rule:  # Beside the mention of a rule, "Ann was to meet Dan" would say whom it is about.
        told = [reason for reason in told if set(reason[1]) <= set(seated)]
    return PublicReasons(told, bool(stored), by_private_rule)
