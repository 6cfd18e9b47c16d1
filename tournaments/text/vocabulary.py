"""The words that differ with the game: where it is played, who plays it and how they leave.

Each is a whole phrase or sentence, so that it can be translated. `%(board)s` is the number or name of the place.
"""

from typing import TYPE_CHECKING

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_noop as _

from tournaments.rules.event_kinds import KINDS

if TYPE_CHECKING:
    from tournaments.models import Event, Section

_CHESS = {
    "heading": _("Board"),
    "short": _("Bd"),
    "numbered": _("Board %(board)s"),
    "within": _("board %(board)s"),
    "now": _("Now board"),
    "was": _("Was board"),
    "by": _("By board"),
    "pairings_by": _("Pairings by board"),
    "waiting_for_one": _("Waiting for board %(board)s."),
    "waiting_for_several": _("Waiting for boards %(board)s."),
    "go_to": _("go to board"),
    "no_such": _("No such board"),
    "tap_for_why": _("Why this pairing? Tap its board number."),
    "first_board": _("First board"),
    "fixed_board": _("Fixed board"),
    "find": _("Find a board in round %(round)s"),
    "others_stay": _("All other boards stay as they are."),
    "make": _("Make a board"),
    "make_it": _("Make the board"),
    "break_up": _("Break up the board"),
    "how_ended": _("How did the game end?"),
    "side": _("Player"),
    "entered": _("Players %(count)s"),
    "entries": _("Players"),
    "find_one": _("Find a player"),
    "find_key": _("find a player"),
    "find_in_public": _("Find a player or club"),
    "none_yet": _("No players yet"),
    "one_more": _("One more player is needed"),
    "paste": _("Paste a list of players"),
    "add": _("Add players"),
    "add_them": _("Add the players"),
    "add_from_list": _("Add players from a list"),
    "check_in": _("Check players in"),
    "odd_bye": _("Odd player's bye"),
    "level": _("Players on the same score"),
    "withdrawn_win": _("Withdrawn players can win prizes"),
    "same_again": _("Enter the same players"),
    "in_a_group": _("Players in a group"),
    "capacity": _("Most players"),
    "reporting": _("Players report results"),
    "everyone": _("All players"),
    "swap": _("Swap players"),
    "house": _("House player"),
    "rule": _("A rule for particular players"),
    "rules": _("Rules for particular players"),
    "withdraw": _("Withdraw"),
    "who_withdraws": _("Who is withdrawing?"),
    "forfeit_and_withdraw": _("Forfeit and withdraw"),
    "i_withdraw": _("I withdraw"),
    "withdrawn": _("Withdrawn"),
    "withdrawn_mark": _("withdrawn"),
    "withdrawn_short": _("(w/d)"),
    "leaving_sheet": _("Byes and withdrawals"),
    "passed_over": _("Passed over, as withdrawn or never paired: %(who)s."),
    "hide_withdrawn": _("Hide withdrawn players in the standings"),
    "withdrew": _("Withdrew %(who)s."),
    "withdrew_after": _("Withdrew %(who)s after round %(after)s."),
    "forfeited_and_withdrew": _("Forfeited and withdrew %(who)s in round %(round)s."),
}
_MATCHES = {
    "find": _("Find a match in round %(round)s"),
    "others_stay": _("All other matches stay as they are."),
    "make": _("Make a match"),
    "make_it": _("Make the match"),
    "break_up": _("Break up the match"),
    "how_ended": _("How did the match end?"),
}
_VOCABULARIES = {
    "table": {
        "heading": _("Table"),
        "short": _("Table"),
        "numbered": _("Table %(board)s"),
        "within": _("table %(board)s"),
        "now": _("Now table"),
        "was": _("Was table"),
        "by": _("By table"),
        "pairings_by": _("Pairings by table"),
        "waiting_for_one": _("Waiting for table %(board)s."),
        "waiting_for_several": _("Waiting for tables %(board)s."),
        "go_to": _("go to table"),
        "no_such": _("No such table"),
        "tap_for_why": _("Why this pairing? Tap its table number."),
        "first_board": _("First table"),
        "fixed_board": _("Fixed table"),
        **_MATCHES,
    },
    "court": {
        "heading": _("Court"),
        "short": _("Court"),
        "numbered": _("Court %(board)s"),
        "within": _("court %(board)s"),
        "now": _("Now court"),
        "was": _("Was court"),
        "by": _("By court"),
        "pairings_by": _("Pairings by court"),
        "waiting_for_one": _("Waiting for court %(board)s."),
        "waiting_for_several": _("Waiting for courts %(board)s."),
        "go_to": _("go to court"),
        "no_such": _("No such court"),
        "tap_for_why": _("Why this pairing? Tap its court number."),
        "first_board": _("First court"),
        "fixed_board": _("Fixed court"),
        **_MATCHES,
    },
    "station": {
        "heading": _("Station"),
        "short": _("Station"),
        "numbered": _("Station %(board)s"),
        "within": _("station %(board)s"),
        "now": _("Now station"),
        "was": _("Was station"),
        "by": _("By station"),
        "pairings_by": _("Pairings by station"),
        "waiting_for_one": _("Waiting for station %(board)s."),
        "waiting_for_several": _("Waiting for stations %(board)s."),
        "go_to": _("go to station"),
        "no_such": _("No such station"),
        "tap_for_why": _("Why this pairing? Tap its station number."),
        "first_board": _("First station"),
        "fixed_board": _("Fixed station"),
        **_MATCHES,
    },
    # Where matches queue, a pairing's number is not a place.
    "match": {
        "heading": _("Match"),
        "short": _("Match"),
        "numbered": _("Match %(board)s"),
        "within": _("match %(board)s"),
        "now": _("Now match"),
        "was": _("Was match"),
        "by": _("By match"),
        "pairings_by": _("Pairings by match"),
        "waiting_for_one": _("Waiting for match %(board)s."),
        "waiting_for_several": _("Waiting for matches %(board)s."),
        "go_to": _("go to match"),
        "no_such": _("No such match"),
        "tap_for_why": _("Why this pairing? Tap its match number."),
        "first_board": _("First number"),
        "fixed_board": _("Fixed number"),
        **_MATCHES,
    },
    "drop": {
        "withdraw": _("Drop"),
        "who_withdraws": _("Who is dropping?"),
        "forfeit_and_withdraw": _("Forfeit and drop"),
        "i_withdraw": _("I drop"),
        "withdrawn": _("Dropped"),
        "withdrawn_mark": _("dropped"),
        "withdrawn_short": _("(drop)"),
        "withdrawn_win": _("Dropped players can win prizes"),
        "leaving_sheet": _("Byes and drops"),
        "passed_over": _("Passed over, as dropped or never paired: %(who)s."),
        "hide_withdrawn": _("Hide dropped players in the standings"),
        "withdrew": _("Dropped %(who)s."),
        "withdrew_after": _("Dropped %(who)s after round %(after)s."),
        "forfeited_and_withdrew": _("Forfeited and dropped %(who)s in round %(round)s."),
    },
    "team": {
        "side": _("Team"),
        "entered": _("Teams %(count)s"),
        "entries": _("Teams"),
        "find_one": _("Find a team"),
        "find_key": _("find a team"),
        "find_in_public": _("Find a team or club"),
        "none_yet": _("No teams yet"),
        "one_more": _("One more team is needed"),
        "paste": _("Paste a list of teams"),
        "add": _("Add teams"),
        "add_them": _("Add the teams"),
        "add_from_list": _("Add teams from a list"),
        "check_in": _("Check teams in"),
        "odd_bye": _("Odd team's bye"),
        "level": _("Teams on the same score"),
        "withdrawn_win": _("Withdrawn teams can win prizes"),
        "same_again": _("Enter the same teams"),
        "in_a_group": _("Teams in a group"),
        "capacity": _("Most teams"),
        "reporting": _("Teams report results"),
        "everyone": _("All teams"),
        "swap": _("Swap teams"),
        "house": _("House team"),
        "rule": _("A rule for particular teams"),
        "rules": _("Rules for particular teams"),
        "hide_withdrawn": _("Hide withdrawn teams in the standings"),
        "i_withdraw": _("We withdraw"),
    },
    "pair": {"side": _("Player or pair"), "entered": _("Entries %(count)s")},
}


class Vocabulary:
    """The phrases for one kind of event: those of chess, overridden by each named vocabulary in turn."""

    def __init__(self, *vocabularies: str) -> None:
        self.vocabularies = vocabularies

    def __call__(self, key: str, **facts: object) -> str:
        """Return the translated phrase for `key`, with `facts` filled in."""
        phrase = _CHESS[key]
        for name in self.vocabularies:
            phrase = _VOCABULARIES[name].get(key, phrase)
        return gettext(phrase) % facts

    @property
    def of_teams(self) -> bool:
        return "team" in self.vocabularies

    def headcount(self, count: int) -> str:
        if self.of_teams:
            return ngettext("%(count)s team", "%(count)s teams", count) % {"count": count}
        return ngettext("%(count)s player", "%(count)s players", count) % {"count": count}

    def place(self, label: str) -> str:
        """Return "Table 4" for a number or a short label, and a longer name such as "Stage" as it is."""
        if label.isdigit() or len(label) <= 3:
            return self("numbered", board=label)
        return label


CHESS = Vocabulary()


def event_vocabulary(event: "Event") -> Vocabulary:
    """Return the vocabulary for who enters and how they leave, which is the same in every section."""
    return Vocabulary(*KINDS[event.kind].words)


def court_vocabulary(event: "Event", colours: bool) -> Vocabulary:
    """Return the vocabulary for the places of play. Without colours they are tables by default."""
    names = KINDS[event.kind].words
    if colours:
        return Vocabulary(*names)
    return Vocabulary("table", *names)


def vocabulary_of(section: "Section", event: "Event | None" = None) -> Vocabulary:
    """Return a section's vocabulary. Where matches queue for courts, a pairing is called a match."""
    event = event or section.event
    words = court_vocabulary(event, section.colours)
    return Vocabulary(*words.vocabularies, "match") if event.courts else words
