"""When no legal pairing exists: who is stuck, which rules are in the way, and what would help (C.04.3, 1.9.3)."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from crosstable import PairingRules
from crosstable.i18n import gettext as _
from crosstable.i18n import ngettext
from pairing.field import Field
from pairing.matching.bitsets import members
from pairing.matching.maximum import Edges, Matching
from pairing.request import PairingRequest
from pairing.results import NoLegalPairing, Remedy

_MOST_NAMES = 8


def no_legal_pairing(request: PairingRequest, field: Field) -> NoLegalPairing:
    edges = field.legal_opponents()
    parts = _stuck(field, edges)
    stuck, open_to = sum(parts), 0
    for player in members(stuck):
        open_to |= edges[player] & ~stuck
    sentences = [
        _("Round %(round)s cannot be paired within the rules.") % {"round": request.history.round},
        _who(request, field, stuck, open_to & field.everyone),
        *_rules_in_the_way(field, parts, open_to),
    ]
    numbers = tuple(field.players[player].number for player in members(stuck))
    return NoLegalPairing(" ".join(sentences), numbers, _remedies(request, field, edges))


def _stuck(field: Field, edges: Edges) -> list[int]:
    """Odd groups that cannot meet each other, and outnumber the opponents open to them: the smallest ones."""
    barrier = Matching(edges, field.everyone | field.bye).maximise()
    parts = list(barrier.blossoms.values())
    parts += [1 << player for player in members(barrier.outer & ~sum(parts))]
    chosen, open_to = [], 0
    for part in sorted((part for part in parts if not part & field.bye), key=int.bit_count):
        chosen.append(part)
        for player in members(part):
            open_to |= edges[player] & barrier.inner
        if len(chosen) > open_to.bit_count():
            break
    return chosen


def _who(request: PairingRequest, field: Field, stuck: int, open_to: int) -> str:
    def names(players: int) -> str:
        listed = [request.name(field.players[player].number) for player in members(players)]
        if len(listed) > _MOST_NAMES:
            more = len(listed) - _MOST_NAMES + 1
            listed[_MOST_NAMES - 1 :] = [ngettext("%(count)s other", "%(count)s others", more) % {"count": more}]
        # A name may be written "Byrne, Ann".
        others = ("; " if any("," in name for name in listed) else ", ").join(listed[:-1])
        return _("%(others)s and %(last)s") % {"others": others, "last": listed[-1]} if others else listed[0]

    if stuck.bit_count() == 1:
        return _("Nobody is left for %(name)s to play.") % {"name": names(stuck)}
    if open_to:
        message = _("%(names)s cannot all have an opponent: of the other players they may meet only %(others)s.")
        return message % {"names": names(stuck), "others": names(open_to)}
    if stuck == field.everyone:
        return _("%(names)s cannot all have an opponent.") % {"names": names(stuck)}
    return _("%(names)s cannot all have an opponent, and may meet nobody else.") % {"names": names(stuck)}


def _rules_in_the_way(field: Field, parts: list[int], open_to: int) -> Iterator[str]:
    """The rules that keep a stuck group from the players, or the bye, that it cannot reach."""
    beyond = [(part, field.everyone & ~(part | open_to)) for part in parts]

    def cited(rule: str, key: str) -> str:
        sentence = _("%(rule)s (%(article)s).") if key in field.articles else _("%(rule)s.")
        return sentence % {"rule": rule, "article": field.articles.get(key)}

    def divides(groups: list[int]) -> bool:
        return any(group & part and group & others for group in groups for part, others in beyond)

    if any(
        number in field.place and others >> field.place[number] & 1
        for part, others in beyond
        for player in members(part)
        for number in field.recent_opponents(field.players[player])
    ):
        yield cited(_rematch_rule(field.rules), "rematch")
    if divides(field.groups(field.rules.forbidden)):
        yield _("Some of the pairs that would help are forbidden in this event.")
    if divides(field.colour_clashes()):
        yield cited(_("Two players who must have the same colour may not meet"), "colours")
    if field.bye & ~open_to:
        yield cited(_bye_rule(field.rules), "bye")


def _rematch_rule(rules: PairingRules) -> str:
    if not (gap := rules.rematch_after):
        return _("Players who have met may not meet again")
    sentence = ngettext(
        "Players may meet again only after %(count)s round apart",
        "Players may meet again only after %(count)s rounds apart",
        gap,
    )
    return sentence % {"count": gap}


def _bye_rule(rules: PairingRules) -> str:
    if rules.rematch_after is None:
        return _("The bye may not go to a player who has had one, or a win without playing")
    return _("The bye goes only to a player with the fewest byes and wins without playing")


def _remedies(request: PairingRequest, field: Field, edges: Edges) -> tuple[Remedy, ...]:
    rules, history = field.rules, request.history

    def works(changed: PairingRules) -> bool:
        return type(field)(history, request.players, changed).complete_pairings() is not None

    def longest_gap(changed: PairingRules) -> int:
        """Return the largest `rematch_after` that works, or -1 if none does. A smaller one only allows more."""
        return (
            bisect_left(range(history.round), True, key=lambda gap: not works(replace(changed, rematch_after=gap))) - 1
        )

    remedies = []
    placed_by_hand = len(request.players) < len(request.present)
    if placed_by_hand and type(field)(history, request.present, rules).complete_pairings():
        remedies.append(Remedy("free_boards"))
    if works(replace(rules, forbidden=())):
        remedies.append(Remedy("forbidden"))
    if works(replace(rules, colour_limits=False)):
        remedies.append(Remedy("colours"))
    if (number := _second_bye(field, edges)) is not None:
        remedies.append(Remedy("second_bye", number))
    if (gap := longest_gap(rules)) >= 0:
        remedies.append(Remedy("rematch", gap))
    return tuple(remedies) or (Remedy("relax_all", longest_gap(replace(rules, forbidden=(), colour_limits=False))),)


def _second_bye(field: Field, edges: Edges) -> int | None:
    """The lowest-ranked, among those with the fewest byes, without whom the others can be paired."""
    matching = Matching(edges, field.everyone)
    spare = matching.maximise().outer
    if matching.single.bit_count() != 1:
        return None
    spared = (field.players[player] for player in field.bye_order() if spare >> player & 1)
    return min(spared, key=lambda record: len(record.byes)).number
