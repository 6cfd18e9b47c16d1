"""A tie-break with its modifiers, and its code as TRF records 202 and 212 spell it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from crosstable import Refusal
from crosstable.i18n import gettext as _
from crosstable.i18n import gettext_noop, ngettext
from crosstable.numbers import as_points
from crosstable.team_rules import Score
from tiebreaks.definition import Definition
from tiebreaks.registry import DEFINITIONS, definition_named
from tiebreaks.terms import Modifiers

_MODIFIER = r"[CM][0-9]{1,3}|L[+-]?[0-9]{1,3}|U[0-9]{1,4}|K[1-9][0-9]{0,2}|[PFR]"


@dataclass(frozen=True, repr=False)
class TieBreak:
    """A definition with its modifiers, such as Buchholz Cut-1. Made by `parse`."""

    definition: Definition
    modifiers: Modifiers

    @property
    def code(self) -> str:
        low, high, forfeits, fore, limit, reverse, substitute, divisor, score = self.modifiers
        parts = [f"{self.definition.code}:{score}" if score else self.definition.code]
        if high:
            parts.append(f"M{high}")
        elif low:
            parts.append(f"C{low}")
        if limit:
            parts.append(f"L{limit:+}")
        if fore:
            parts.append("F")
        if forfeits:
            parts.append("P")
        if reverse:
            parts.append("R")
        if substitute is not None:
            parts.append(f"U{substitute}")
        if divisor:
            parts.append(f"K{divisor}")
        return "/".join(parts)

    @property
    def name(self) -> str:
        low, high, forfeits, fore, limit, reverse, substitute, divisor, score = self.modifiers
        name = _(self.definition.name)
        details = {"count": low, "limit": f"{'+' if limit > 0 else ''}{as_points(Fraction(limit, 2))}"}
        for applies, frame in (
            (high, gettext_noop("%(name)s Median-%(count)s")),
            (low and not high, gettext_noop("%(name)s Cut-%(count)s")),
            (limit, gettext_noop("%(name)s (limit %(limit)s)")),
            (fore, gettext_noop("%(name)s (Fore)")),
            (forfeits, gettext_noop("%(name)s (forfeits as played)")),
            (reverse, gettext_noop("%(name)s (reversed)")),
            (substitute is not None, gettext_noop("%(name)s (unrated as %(rating)s)")),
            (divisor, gettext_noop("%(name)s (divisor %(divisor)s)")),
            (score is Score.MATCH_POINTS, gettext_noop("%(name)s on match points")),
            (score is Score.GAME_POINTS, gettext_noop("%(name)s on game points")),
        ):
            if applies:
                name = _(frame) % {"name": name, "rating": substitute, "divisor": divisor, **details}
        return name

    @property
    def short(self) -> str:
        low, high, forfeits, fore, limit, _reverse, _substitute, _divisor, score = self.modifiers
        short = _(self.definition.short)
        if high:
            short += f"-M{high}"
        elif low:
            short += f"-{low}"
        elif limit:
            short += f"{limit:+}"
        if fore:
            short += "f"
        if forfeits:
            short += "p"
        return f"{short} {score}" if score else short

    @property
    def sentence(self) -> str:
        low, high, forfeits, fore, limit, reverse, substitute, divisor, score = self.modifiers
        sentences = [_(self.definition.sentence)]
        if low:
            sentences.append(self._cut_sentence(low, high) % {"count": low})
        if limit:
            moved = _("That limit is raised by %(points)s.") if limit > 0 else _("That limit is lowered by %(points)s.")
            sentences.append(moved % {"points": as_points(Fraction(abs(limit), 2))})
        if fore:
            sentences.append(_("The games of the last round are taken as drawn."))
        if forfeits:
            sentences.append(_("Forfeits count as played games."))
        if reverse:
            sentences.append(_("Here that order is reversed."))
        if substitute is not None:
            sentences.append(_("Unrated players count as %(rating)s.") % {"rating": substitute})
        if divisor:
            sentences.append(_("Buchholz is divided by %(divisor)s.") % {"divisor": divisor})
        if score:
            by_matches = score is Score.MATCH_POINTS
            sentences.append(_("The scores are match points.") if by_matches else _("The scores are game points."))
        return " ".join(sentences)

    def _cut_sentence(self, low: int, high: int) -> str:
        if high:
            return ngettext(
                "The weakest and the strongest opponent are left out.",
                "The %(count)s weakest and the %(count)s strongest opponents are left out.",
                high,
            )
        if self.definition.cuts_first_rounds:
            return ngettext("The first round is left out.", "The first %(count)s rounds are left out.", low)
        return ngettext("The weakest opponent is left out.", "The %(count)s weakest opponents are left out.", low)

    @property
    def lower_is_better(self) -> bool:
        return self.definition.lower_is_better != self.modifiers.reverse

    @property
    def for_teams(self) -> bool:
        return self.definition.teams or self.modifiers.score is not None

    @property
    def is_points(self) -> bool:
        """Whether it is the event's own score: PTS, without :MP or :GP."""
        return self.definition.adds_points and not self.definition.score and not self.modifiers.score

    def format(self, value: Fraction | int | None) -> str:
        return "" if value is None else self.definition.unit.format(value)

    def __repr__(self) -> str:
        return f"<TieBreak {self.code}>"

    def __reduce__(self) -> tuple[Callable[[str], "TieBreak"], tuple[str]]:
        return partial(parse, teams=True), (self.code,)


def parse(code: str, *, teams: bool = False) -> TieBreak:
    """Read a code such as BH/C1. Case, spaces and the order of modifiers do not matter; BH-C1 is accepted too.

    The codes for teams are refused unless `teams` is set.
    """
    shown = {"code": "".join(char if char.isprintable() else "?" for char in code.strip()[:40])}
    typed = re.sub(r"-(?=[A-Z])", "/", "".join(code.upper().replace("−", "-").split()))
    name, *suffixes = typed.split("/")
    score = Score(name[-2:]) if name.endswith((":MP", ":GP")) else None
    name = name[:-3] if score else name
    definition = definition_named(name)
    if definition is None:
        known = ", ".join(code for code, each in DEFINITIONS.items() if teams or not each.teams)
        raise Refusal(_("“%(code)s” is not a known tie-break. The codes are: %(known)s.") % {"known": known, **shown})
    if not teams and (score or definition.teams):
        raise Refusal(_("“%(code)s” is a tie-break for teams, and this is not a team event.") % shown)
    if score and definition.score:
        raise Refusal(_("“%(code)s” already says which score it uses. Leave out :MP or :GP.") % shown)
    modifiers, seen = Modifiers(score=score), set()
    for suffix in suffixes:
        if not re.fullmatch(_MODIFIER, suffix) or suffix[0] not in definition.modifiers:
            raise Refusal(_wrong_modifier(definition, shown["code"]))
        if (kind := suffix[0].replace("M", "C")) in seen:
            raise Refusal(_("“%(code)s” has two modifiers of the same kind. Keep one of them.") % shown)
        seen.add(kind)
        modifiers = _modified(modifiers, suffix[0], int(suffix[1:] or 0))
    return TieBreak(definition, modifiers)


def _wrong_modifier(definition: Definition, code: str) -> str:
    examples = {"C": "/C1", "M": "/M1", "L": "/L+1", "U": "/U1400", "K": "/K3"}
    if allowed := ", ".join(examples.get(letter, f"/{letter}") for letter in definition.modifiers):
        sentence = _("“%(code)s” is not a known tie-break: %(name)s takes modifiers such as %(allowed)s.")
    else:
        sentence = _("“%(code)s” is not a known tie-break: %(name)s takes no modifier.")
    return sentence % {"code": code, "name": definition.code, "allowed": allowed}


def _modified(modifiers: Modifiers, letter: str, amount: int) -> Modifiers:
    match letter:
        case "C":
            return modifiers._replace(low=amount)
        case "M":
            return modifiers._replace(low=amount, high=amount)
        case "L":
            return modifiers._replace(limit=amount)
        case "U":
            return modifiers._replace(substitute=amount)
        case "K":
            return modifiers._replace(divisor=amount)
        case "P":
            return modifiers._replace(forfeits=True)
        case "F":
            return modifiers._replace(fore=True)
    return modifiers._replace(reverse=True)
