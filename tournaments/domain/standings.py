"""What the standings say, apart from how they are laid out."""

from fractions import Fraction

from tournaments.snapshot import Snapshot


def shown_scores(snapshot: Snapshot, after: int) -> dict[str, Fraction]:
    """The points to show. A player whose games are annulled has none, not even 0."""
    scores = snapshot.scores(after)
    if annulled := snapshot.annulled(after):
        return {entry: score for entry, score in scores.items() if entry not in annulled}
    return scores
