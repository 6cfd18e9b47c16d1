"""In large brackets the reasons are proved by counting, or rationed. They must agree with a full search."""

from collections import Counter

from pairing import pair
from pairing.dutch import alternatives
from pairing.generator import GeneratorConfig, stages


def verdicts(table):
    reasons = [reason for board in pair(table).boards for reason in board.reasons]
    return [reason.facts["criterion"] for reason in reasons if "criterion" in reason.facts]


def test_counting_names_the_criterion_that_a_full_search_names(monkeypatch):
    tables = [table for seed in (1, 2) for table in list(stages(GeneratorConfig(players=130, rounds=8), seed))[:-1]]
    monkeypatch.setattr(alternatives.RoundAlternatives, "can_afford", lambda *_: False)
    counted = [verdict for table in tables for verdict in verdicts(table)]

    monkeypatch.setattr(alternatives.RoundAlternatives, "can_afford", lambda *_: True)
    monkeypatch.setattr(alternatives.BracketAlternatives, "_cannot_be_mended", lambda *_: False)
    searched = [verdict for table in tables for verdict in verdicts(table)]

    assert "rest" not in searched
    proved = [(quick, full) for quick, full in zip(counted, searched, strict=True) if quick != "rest"]
    assert all(quick == full for quick, full in proved)
    assert Counter(counted).keys() >= {"C12", "C13", "C15", "rest"}
