"""A ladder's order as a table, and what happened on it as sentences."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.domain.club.ladder import SLID, Happening, LadderStanding
from tournaments.domain.club.ledger import Ledger
from tournaments.models import Ladder, LadderStep
from tournaments.rules.results import RESULTS
from tournaments.tables.club.ratings import day_cell, lead_columns, name_cell
from tournaments.tables.table import EMPTY, Cell, ColumnKind, Row, Table, column, number
from tournaments.text.names import spoken


def ladder_rules(ladder: Ladder) -> str:
    reach = ngettext("Challenge the player just above.", "Challenge up to %(count)s places above.", ladder.reach)
    rules = [
        reach % {"count": ladder.reach},
        _("A challenger who wins changes places with the loser.")
        if ladder.swap
        else _("A challenger who wins takes the loser's place, and those passed move down one."),
    ]
    if ladder.idle_days:
        slide = ngettext(
            "Every %(days)s days without a game cost a place.",
            "Every %(days)s days without a game cost %(count)s places.",
            ladder.slide,
        )
        rules.append(slide % {"days": ladder.idle_days, "count": ladder.slide})
    return " ".join(rules)


def ladder_table(ledger: Ledger, standing: LadderStanding) -> Table:
    ladder = standing.ladder
    tracks = ledger.ratings.get(ladder.club_rated, {}) if ledger.club.public_members or not ledger.is_public else {}

    def row(place: int, member: str) -> Row:
        track = tracks.get(member)
        rating = Cell(track.text, track.rating) if track else EMPTY
        name = name_cell(ledger, member)
        return Row((number(place), name, rating, number(standing.games[member]), day_cell(standing.due.get(member))))

    columns = (
        *lead_columns(),
        column("rating", _("Club rating"), ColumnKind.NUMBER, _("Rating")),
        column("games", _("Games"), ColumnKind.NUMBER),
        column("due", _("Play by"), ColumnKind.LABEL),
    )
    rows = tuple(row(*each) for each in enumerate(standing.order, 1))
    table = Table(key="ladder", title=ladder.name, columns=columns, rows=rows, notes=(ladder_rules(ladder),))
    return table.without_unused("rating", "due")


def told(ledger: Ledger, ladder: Ladder, happening: Happening) -> tuple[str, str]:
    """What happened, and what it did to the order."""

    def name(member: str | None) -> str:
        return spoken(ledger.name(member)) if member else ""

    step, facts = happening.step, {"name": name(happening.mover), "before": happening.before, "after": happening.after}
    if step and step.kind == LadderStep.Kind.GAME:
        effects = [_("%(name)s climbs from %(before)s to %(after)s.") % facts] if happening.mover else []
        if not happening.gap:
            effects.append(_("One of them was not on the ladder."))
        elif happening.gap > ladder.reach:
            effects.append(_("As worked out now, they stood %(gap)s places apart.") % {"gap": happening.gap})
        game = f"{name(step.member_id)} {RESULTS[step.result].label} {name(step.opponent_id)}"
        return game, " ".join(effects)
    sentences: dict[str, str] = {
        SLID: _("%(name)s slid from %(before)s to %(after)s for not playing."),
        LadderStep.Kind.JOIN: _("%(name)s joined in place %(after)s."),
        LadderStep.Kind.MOVE: _("%(name)s was moved from %(before)s to %(after)s."),
        LadderStep.Kind.LEAVE: _("%(name)s left."),
    }
    return sentences[happening.kind] % facts, ""
