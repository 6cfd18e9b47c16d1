"""A ladder's order as a table, and what happened on it as sentences."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.domain.club.ladder import SLID, LadderLogItem, LadderStanding
from tournaments.domain.club.ledger import Ledger
from tournaments.models import Ladder, LadderStep
from tournaments.rules.results import RESULTS
from tournaments.tables.building import ColumnSpec, tabulate
from tournaments.tables.club.ratings import name_cell, place_column
from tournaments.tables.players import name_column
from tournaments.tables.table import EMPTY, Cell, ColumnKind, Table, column, day_cell, number
from tournaments.text.names import first_name_first


def ladder_rules(ladder: Ladder) -> str:
    reach = ngettext("Challenge the player just above.", "Challenge up to %(count)s places above.", ladder.reach)
    rules = [reach % {"count": ladder.reach}]
    if ladder.swap:
        rules.append(_("A challenger who wins changes places with the loser."))
    else:
        rules.append(_("A challenger who wins takes the loser's place, and those passed move down one."))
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
    shows_ratings = ledger.club.public_members or not ledger.is_public
    tracks = ledger.ratings.get(ladder.club_rated, {}) if shows_ratings else {}
    places = {member: place for place, member in enumerate(standing.order, 1)}

    def rating(member: str) -> Cell:
        track = tracks.get(member)
        return Cell(track.text, track.rating) if track else EMPTY

    def play_by(member: str) -> Cell:
        return day_cell(standing.due.get(member))

    specs: list[ColumnSpec[str]] = [
        ColumnSpec(place_column(), lambda member: number(places[member])),
        ColumnSpec(name_column(), lambda member: name_cell(ledger, member)),
        ColumnSpec(column("rating", _("Club rating"), ColumnKind.NUMBER, _("Rating")), rating).optional(),
        ColumnSpec(column("games", _("Games"), ColumnKind.NUMBER), lambda member: number(standing.games[member])),
        ColumnSpec(column("due", _("Play by"), ColumnKind.LABEL), play_by).optional(),
    ]
    columns, rows = tabulate(standing.order, specs)
    return Table(key="ladder", title=ladder.name, columns=columns, rows=rows, notes=(ladder_rules(ladder),))


def describe_happening(ledger: Ledger, ladder: Ladder, happening: LadderLogItem) -> tuple[str, str]:
    """Return what happened, and what it did to the order."""

    def name(member: str | None) -> str:
        return first_name_first(ledger.name(member)) if member else ""

    facts = {"name": name(happening.mover), "before": happening.before, "after": happening.after}
    step = happening.step
    if step and step.kind == LadderStep.Kind.GAME:
        effects = []
        if happening.mover:
            effects.append(_("%(name)s climbs from %(before)s to %(after)s.") % facts)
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
