"""A section's settings and its rules for pairing."""

from collections.abc import Collection, Sequence
from copy import copy
from fractions import Fraction
from itertools import chain
from typing import Any

from django.utils.translation import gettext as _

import tiebreaks
from crosstable import Refusal
from crosstable.outcomes import FINISHED
from pairing import SYSTEMS
from pairing.protocol import System
from tournaments.actions.changing import change
from tournaments.actions.journal import Author, EventJournal, Values
from tournaments.actions.players.entries import own_entries
from tournaments.actions.players.ordering import FREEZE_ROUND
from tournaments.actions.structures import actions_of
from tournaments.actions.teams import follow_ratings
from tournaments.actions.writers.seating import fix_numbers
from tournaments.actions.writers.teams import settle_matches
from tournaments.domain.checks import check_settings
from tournaments.domain.shared_settings import OWN, carried_over, fits, siblings
from tournaments.history.kinds import ChangeKind
from tournaments.models import Change, Rule, Section
from tournaments.rules.bridge import settings_for
from tournaments.rules.event_kinds import KINDS
from tournaments.rules.result_formats import ResultFormat, format_of, suited_tiebreaks
from tournaments.rules.scoring import why_unsound
from tournaments.snapshot import Snapshot
from tournaments.snapshot.convert import last_accelerated, scoring_of
from tournaments.snapshot.structures import structure_of_system
from tournaments.text.findings import Finding


def _new_departures(section: Section, values: Values) -> list[Finding]:
    after = copy(section)
    vars(after).update(values)
    return [finding for finding in check_settings(after) if finding not in check_settings(section)]


def _out_of_sight(snapshot: Snapshot, system: System) -> dict[str, Any]:
    """A setting that the new system does not offer must not go on working unseen."""
    unused = {"baku": False, "postponed_as": Section.Postponed.DRAW.value}
    values: dict[str, Any] = {name: value for name, value in unused.items() if name not in system.settings}
    if snapshot.system.grades and not system.grades:
        values["absence_points"] = {why: n for why, n in snapshot.section.absence_points.items() if why != "withdrawn"}
    if not system.colours or "colours" not in system.settings:
        values["colours"] = system.colours
    elif not snapshot.system.colours and snapshot.event.kind in KINDS:
        values["colours"] = KINDS[snapshot.event.kind].section.get("colours", True)
    return {name: value for name, value in values.items() if getattr(snapshot.section, name) != value}


def _suited_to(snapshot: Snapshot, key: str) -> dict[str, Any]:
    """The rounds and the usual tie-breaks of one system need not fit another."""
    if key not in SYSTEMS:
        raise Refusal(_("There is no such pairing system."))
    system, suited = SYSTEMS[key], settings_for(snapshot.section, key)
    if not snapshot.competitors.can_be_paired_by(system):
        raise Refusal(_("That system does not pair teams.") if snapshot.teams else _("That system pairs only teams."))
    structure = structure_of_system(system)
    if snapshot.rounds and not (structure.pairs_by_score and snapshot.structure.pairs_by_score):
        raise Refusal(_("Rounds have been paired by another kind of system. Unpair round 1 first."))
    if system.rounds is not snapshot.system.rounds and snapshot.section.planned_rounds and not snapshot.rounds:
        suited["planned_rounds"] = None
    suited |= _out_of_sight(snapshot, system)
    is_usual = any(list(preset.order) == snapshot.section.tiebreaks for preset in tiebreaks.PRESETS.values())
    if structure.has_schedule and snapshot.format.has_score and snapshot.system.tiebreaks == "card_game":
        is_usual = False  # A round robin's own tie-breaks are those of chess, and would ignore the scores.
    ranks_its_own_way = any(each.figures or structure_of_system(each).has_bracket for each in (system, snapshot.system))
    if system.tiebreaks != snapshot.system.tiebreaks and (is_usual or ranks_its_own_way):
        preset = snapshot.competitors.round_robin_tiebreaks if structure.has_schedule else system.tiebreaks
        suited["tiebreaks"] = list(tiebreaks.PRESETS[preset].order)
    return suited


def _following_options(snapshot: Snapshot, values: Values) -> dict[str, Any]:
    """Checks the system's own settings. Where they decide the number of rounds, it follows them."""
    system = SYSTEMS[values.get("system", snapshot.section.system)]
    options = system.options.read(values.get("options", snapshot.section.options))
    if system is not snapshot.system:
        return {}
    for each in system.options.declared():
        if each.fixed and snapshot.rounds and getattr(options, each.name) != getattr(snapshot.options, each.name):
            raise Refusal(_("“%(name)s” cannot change once round 1 is paired.") % {"name": _(each.label)})
    players = len(snapshot.entries) - len(snapshot.off_schedule)
    rounds = system.rounds(players, options)
    if (
        snapshot.structure.director_sets_rounds
        or not snapshot.section.planned_rounds
        or rounds == system.rounds(players, snapshot.options)
    ):
        return {}
    return {"planned_rounds": rounds if snapshot.rounds else None}


def _edit(journal: EventJournal, section: Section, values: Values) -> list[str]:
    """Returns the names of the settings that changed."""
    snapshot = journal.snapshot(section)
    values = {name: value for name, value in values.items() if getattr(snapshot.section, name) != value}
    if "system" in values:
        values = _suited_to(snapshot, values["system"]) | values
    if values.keys() & {"system", "options"}:
        values = _following_options(snapshot, values) | values
    if "planned_rounds" in values and (values["planned_rounds"] or 0) < len(snapshot.rounds):
        raise Refusal(
            _("%(count)s rounds have been paired, so there cannot be fewer.") % {"count": len(snapshot.rounds)}
        )
    if "team_boards" in values and any(board.game_points for each in snapshot.boards.values() for board in each):
        raise Refusal(_("Results have been entered, so the number of boards stays. Clear them first."))
    if values.get("result_format") and not snapshot.competitors.allow_result_formats:
        raise Refusal(_("A match between teams is scored by its boards."))
    by_margin = SYSTEMS[values.get("system", snapshot.section.system)].by_margin
    if by_margin and values.get("result_format", Section.ResultFormat.POINTS) != Section.ResultFormat.POINTS:
        raise Refusal(_("A bridge match is scored in IMPs."))
    if "result_format" in values:
        _check_result_format(snapshot, values["result_format"])
        values = suited_tiebreaks(snapshot.section, values["result_format"]) | values
    two_games = ResultFormat(values.get("result_format", snapshot.section.result_format)).two_games
    if two_games and not SYSTEMS[values.get("system", snapshot.section.system)].two_games:
        raise Refusal(_("This pairing system has no rounds of two games."))
    for code in values.get("tiebreaks", ()):
        tiebreaks.parse(code, teams=snapshot.competitors.are_teams)
    if values.get("baku") and snapshot.published:
        values["baku_last"] = last_accelerated(snapshot.entries, snapshot.left_out(1))
    journal.update(section, **values)
    if "team_boards" in values:
        follow_ratings(journal, snapshot, snapshot.entries)
    if "team_rules" in values:
        settle_matches(journal, section)
    if "planned_rounds" in values:
        actions_of(snapshot.section).after_rounds_changed(journal, snapshot)
    if values.get("fide_rated") and snapshot.published >= FREEZE_ROUND:
        fix_numbers(journal, snapshot.entries)

    findings = _new_departures(snapshot.section, values)
    if snapshot.section.fide_rated and snapshot.published:
        if "planned_rounds" in values:
            findings.append(Finding("fide rounds"))
        if values.keys() & {"scoring", "baku"}:
            findings.append(Finding("fide announced"))
    warned = journal.shared_details.get("warnings", ())
    journal.warn(*(finding for finding in findings if list(finding) not in warned))
    return [name for name in values if name != "baku_last"]


def edit_section(section: Section, by: Author, values: Values) -> Change | None:
    with change(section.event, by, ChangeKind.SECTION_EDITED) as journal:
        fields = _edit(journal, section, values)
        journal.about(section=section.id)
        journal.set_details({"fields": fields})
    return journal.recorded


def _share(journal: EventJournal, section: Section, values: Values) -> list[str]:
    """No form has seen the points that come of mixing one section's with another's."""
    if "scoring" in values:
        scoring = scoring_of(Section(scoring=values["scoring"]))
        if why := why_unsound(scoring.win, scoring.draw, scoring.loss):
            raise Refusal(why)
    return _edit(journal, section, values) if values else []


def edit_all_sections(section: Section, by: Author, values: Values, alike: Collection[str] = ()) -> Change | None:
    """The other sections take what this changes, and this section's values of `alike`. If one cannot, none does."""
    with change(section.event, by, ChangeKind.SECTION_EDITED) as journal:
        source = journal.snapshot(section).section
        edits = {name: value for name, value in values.items() if getattr(source, name) != value}
        edited, kept = {section.id: _edit(journal, section, edits)}, {}
        copied = {name: edits.get(name, getattr(source, name)) for name in alike}
        for other in siblings(source):
            shared = carried_over(source, edits, other)
            shared |= {name: value for name, value in copied.items() if fits(name, source, other)}
            kept[other.id] = [name for name in edits if name not in shared and name not in OWN]
            try:
                edited[other.id] = _share(journal, other, shared)
            except Refusal as refusal:
                text = _("Nothing was saved, because of %(other)s: %(why)s You can save it for this section only.")
                raise Refusal(text % {"other": other.name, "why": refusal}) from None
        journal.about(section=section.id)
        journal.set_details(
            {
                "fields": list(dict.fromkeys(chain(*edited.values()))),
                "edited": {id_: names for id_, names in edited.items() if names},
                "kept": {id_: names for id_, names in kept.items() if names},
            }
        )
    return journal.recorded


def add_rule(
    section: Section,
    by: Author,
    kind: str,
    entries: Sequence[str],
    first_round: int = 1,
    last_round: int | None = None,
    points: Fraction | None = None,
) -> Change | None:
    with change(section.event, by, ChangeKind.RULE_ADDED) as journal:
        snapshot = journal.snapshot(section)
        ids = [entry.id for entry in own_entries(snapshot, entries)]
        virtual = kind == Rule.Kind.VIRTUAL
        if len(ids) < (1 if virtual else 2):
            raise Refusal(_("Choose at least one player.") if virtual else _("Choose at least two players."))
        if virtual and not points:
            raise Refusal(_("Say how many virtual points these players get."))
        if last_round is not None and last_round < first_round:
            raise Refusal(_("The last round comes before the first."))
        rule = Rule(section=section, kind=kind, entries=ids, first_round=first_round, last_round=last_round)
        rule.points = str(points) if virtual else ""
        journal.create(rule)
        journal.about(*ids, section=section.id)
        journal.set_details({"rule": kind, "points": rule.points})
        if snapshot.section.fide_rated and kind == Rule.Kind.KEEP_APART:
            journal.warn(Finding("fide wishes"))
        elif snapshot.section.fide_rated and snapshot.published:
            journal.warn(Finding("fide announced"))
    return journal.recorded


def remove_rule(section: Section, by: Author, rule_id: str) -> Change | None:
    with change(section.event, by, ChangeKind.RULE_REMOVED) as journal:
        snapshot = journal.snapshot(section)
        if rule := next((rule for rule in snapshot.rows.rules if rule.id == rule_id), None):
            journal.delete(Rule, [rule.id])
            journal.about(*rule.entries, section=section.id)
            journal.set_details({"rule": rule.kind, "points": rule.points})
            if snapshot.section.fide_rated and snapshot.published and rule.kind != Rule.Kind.KEEP_APART:
                journal.warn(Finding("fide announced"))
    return journal.recorded


def relax(section: Section, by: Author, values: Values, *, forbidden: bool = False) -> Change | None:
    """Apply a remedy for a round that cannot be paired: other settings, or forbidden pairs turned into wishes."""
    with change(section.event, by, ChangeKind.RULES_RELAXED) as journal:
        snapshot = journal.snapshot(section)
        journal.update(section, **values)
        coming = snapshot.published + 1
        bans = [rule for rule in snapshot.rows.rules if forbidden and rule.kind == Rule.Kind.FORBIDDEN]
        journal.update_all(Rule, {rule.id: {"kind": Rule.Kind.KEEP_APART} for rule in bans})
        journal.about(section=section.id, round_number=coming)
        journal.set_details({"fields": list(values), "forbidden": forbidden})
        journal.warn(*_new_departures(snapshot.section, values))
    return journal.recorded


def _check_result_format(snapshot: Snapshot, code: str) -> None:
    """Results that are in keep their meaning only from one best-of to another."""
    if code not in Section.ResultFormat.values:
        raise Refusal(_("That is not a way to score a match."))
    boards = (board for boards in snapshot.boards.values() for board in boards)
    played = any(board.reports or board.result.games or board.first.outcome in FINISHED for board in boards)
    if played and not (ResultFormat(code).to_win and format_of(snapshot.section).to_win):
        raise Refusal(_("Results have been entered in another form. Clear them first."))
