"""Prizes and their arithmetic in words."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tiebreaks.prizes import Pool, Prize, Trophy
from tournaments.domain.prizes.winners import Prizes, Winner
from tournaments.text.names import join_with_and


class PoolWorking(NamedTuple):
    """How one pool of prizes was shared, step by step."""

    heading: str
    lines: list[str]


def _places(prizes: Prizes, category: int, first: int, last: int) -> str:
    """Return "2nd–4th place", "1st Under 1800", or the name alone where a list has a single prize."""
    each = prizes.lists[category]
    if each.title and max(len(each.cents), each.trophies) == 1:
        return each.title
    facts = {"place": "–".join(dict.fromkeys(str(ordinal(place)) for place in (first, last))), "category": each.title}
    if each.title:
        return _("%(place)s %(category)s") % facts
    return _("%(place)s place") % facts


def prize_names(prizes: Prizes, won: Iterable[Prize]) -> str:
    runs = [list(run) for _category, run in groupby(won, lambda prize: prize.category)]
    return join_with_and([_places(prizes, run[0].category, run[0].place, run[-1].place) for run in runs], most=30)


def _own_cash(prizes: Prizes, winner: Winner) -> str:
    if winner.by_hand and (winner.by_hand.prize or not winner.own_cents):
        return winner.by_hand.prize if winner.own_cents else ""
    if not winner.pool:
        return ""
    names = prize_names(prizes, winner.pool.prizes)
    return _("Share of %(prizes)s") % {"prizes": names} if len(winner.pool.exact) > 1 else names


def with_extra_cash(label: str, winner: Winner) -> str:
    extras = [extra.prize or _("Extra prize") for extra in winner.extras if extra.cents]
    return " + ".join(filter(None, [label, *extras]))


def with_extra_trophies(label: str, winner: Winner) -> str:
    return " + ".join(filter(None, [label, *(extra.trophy for extra in winner.extras)]))


def cash_label(prizes: Prizes, winner: Winner) -> str:
    return with_extra_cash(_own_cash(prizes, winner), winner)


def trophy_name(prizes: Prizes, trophy: Trophy | None) -> str:
    return _places(prizes, trophy.category, trophy.place, trophy.place) if trophy else ""


def own_trophy(prizes: Prizes, winner: Winner) -> str:
    return winner.by_hand.trophy if winner.by_hand else trophy_name(prizes, winner.trophy)


def trophy_label(prizes: Prizes, winner: Winner) -> str:
    return with_extra_trophies(own_trophy(prizes, winner), winner)


def _named(prizes: Prizes, numbers: Iterable[int]) -> str:
    return join_with_and([prizes.name(number) for number in numbers], most=6)


def _exact_money(prizes: Prizes, cents: Fraction) -> str:
    """Format an amount, with "…" where a fraction of a cent is cut off."""
    return prizes.money(int(cents)) + ("" if cents.denominator == 1 else "…")


def _division(prizes: Prizes, pool: Pool) -> Iterator[str]:
    """Yield a line for each share that a limit fixes, and then one that divides the rest."""
    shares, money = pool.equal or pool.exact, prizes.money
    for limited, text in (
        (pool.capped, _("%(who)s: %(amount)s, the most that could have been won without the tie.")),
        (pool.raised, _("%(who)s: %(amount)s, as much as the prize that passes down.")),
    ):
        for cents, held in groupby(sorted(limited, key=lambda number: (shares[number], number)), shares.__getitem__):
            yield text % {"who": _named(prizes, held), "amount": money(int(cents))}
    fixed = pool.capped | pool.raised
    rest = pool.total - sum(int(shares[number]) for number in fixed)
    sharing = len(shares) - len(fixed)
    if pool.own:
        text = _("The equal share: %(sum)s ÷ %(count)s = %(share)s")
    else:
        text = _("%(sum)s ÷ %(count)s = %(share)s each")
    yield text % {"sum": money(rest), "count": sharing, "share": _exact_money(prizes, Fraction(rest, sharing))}


def _lines(prizes: Prizes, pool: Pool) -> Iterator[str]:
    money, paid, count = prizes.money, pool.paid, len(pool.exact)
    if pool.apart:
        yield ngettext(
            "This pays more than a share with the others on the same score.",
            "This pays them more than a share with the others on the same score.",
            count,
        )
    if count == 1:
        return
    if pool.joined:
        yield _("Their lists are pooled, so that a player below them cannot win more with a prize that they pass down.")
    if len(pool.prizes) > 1:
        yield f"{' + '.join(money(prize.cents) for prize in pool.prizes)} = {money(pool.total)}"
    yield from _division(prizes, pool)
    if pool.own:  # The Hort system: half of one's own prize, and half of the equal share.
        alike = groupby(pool.exact, lambda number: (pool.own.get(number, 0), pool.exact[number]))
        for (own, share), numbers in alike:
            own_prize = _exact_money(prizes, Fraction(own))
            equal_share = _exact_money(prizes, 2 * share - own)
            total = _exact_money(prizes, share)
            yield f"{_named(prizes, numbers)}: ½ × {own_prize} + ½ × {equal_share} = {total}"
    if lucky := [number for number, share in pool.exact.items() if paid[number] > share]:
        yield ngettext(
            "The cent left over goes to %(who)s.", "The cents left over go to %(who)s, one each.", len(lucky)
        ) % {"who": _named(prizes, lucky)}


def sums(prizes: Prizes) -> list[PoolWorking]:
    """The working of every prize that a tie had a bearing on."""
    return [
        PoolWorking(f"{_named(prizes, pool.exact)}: {prize_names(prizes, pool.prizes)}", list(_lines(prizes, pool)))
        for pool in prizes.pools
        if len(pool.exact) > 1 or pool.apart
    ]


def shrinkage(prizes: Prizes) -> str:
    facts = {"based": prizes.fund.based_on, "entered": prizes.entered}
    if prizes.scale == 1:
        return _("The prizes are based on %(based)s entries.") % facts if prizes.fund.based_on else ""
    if prizes.scale * (prizes.fund.based_on or 0) > prizes.entered:
        return _("The prizes are based on %(based)s entries. With %(entered)s, the guaranteed half is paid.") % facts
    return _("The prizes are based on %(based)s entries, so %(entered)s/%(based)s of each is paid.") % facts


def unclaimed(prizes: Prizes) -> str:
    """Name the cash prizes that nobody wins from the standings, if there are any."""
    won = {(prize.category, prize.place) for pool in prizes.pools for prize in pool.prizes}
    left = []
    for category, each in enumerate(prizes.lists):
        if each.who.by_hand:
            continue
        for place, cents in enumerate(each.cents, 1):
            if (category, place) not in won:
                left.append(Prize(category, place, cents))
    if not left:
        return ""
    amount = prizes.money(sum(prize.cents for prize in left))
    facts = {"prizes": prize_names(prizes, left), "amount": amount}
    return _("Not won from the standings: %(prizes)s (%(amount)s).") % facts


def doubts(prizes: Prizes) -> Iterator[str]:
    """Yield warnings that the director should look at before paying."""
    if any(each.who.schools for each in prizes.lists) and not prizes.schools:
        yield _("No school or club has a place. Under Settings, have this section score them.")
    if difference := prizes.paid - prizes.total:
        over = _("%(paid)s is paid out, which is %(difference)s more than the fund of %(fund)s.")
        under = _("%(paid)s is paid out, which is %(difference)s less than the fund of %(fund)s.")
        amounts = {"paid": prizes.paid, "difference": abs(difference), "fund": prizes.total}
        text = (over if difference > 0 else under) % {key: prizes.money(cents) for key, cents in amounts.items()}
        yield f"{text} {unclaimed(prizes)}".strip()
    given = sum(bool(own_trophy(prizes, winner)) for winner in prizes.winners)
    given += sum(bool(extra.trophy) for winner in prizes.winners for extra in winner.extras)
    there = sum(each.trophies for each in prizes.lists)
    if given != there:
        yield _("Trophies given: %(given)s of %(there)s.") % {"given": given, "there": there}
    settled = {winner.number for winner in prizes.winners if winner.by_hand}
    contested = [trophy for trophy in prizes.trophies if trophy.rivals]
    ties = [tuple(sorted((trophy.player, *trophy.rivals))) for trophy in contested]
    for tied in dict.fromkeys(ties):
        if prizes.final and settled.isdisjoint(tied):
            text = _(
                "No tie-break separates %(who)s for a trophy. Set their order in the standings, or give it by hand."
            )
            yield text % {"who": _named(prizes, tied)}
