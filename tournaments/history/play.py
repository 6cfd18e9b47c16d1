"""Sentences for changes to rounds and results."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.history.teller import Teller, tells
from tournaments.rules.results import OPEN, POSTPONED, result_named
from tournaments.text.names import listed
from tournaments.text.vocabulary import Vocabulary


def _rounds(say: Teller) -> str:
    rounds = say.details["rounds"]
    if len(rounds) == 1:
        return say(_("round %(round)s"))
    each = _("round %(round)s of %(section)s")
    return listed([say(each, round=number, section=say.sections.get(id_, "?")) for id_, number in rounds.items()])


def _places(say: Teller, *numbers: int) -> str:
    return listed([say.words("within", board=number) for number in numbers])


@tells("paired")
def paired(say: Teller) -> str:
    return say(_("Paired %(rounds)s."), rounds=_rounds(say))


@tells("published")
def published(say: Teller) -> str:
    if say.details.get("whole") and say.section_id:
        return say(_("Published the schedule of %(section)s."))
    return say(_("Published %(rounds)s."), rounds=_rounds(say))


@tells("started by hand")
def started_by_hand(say: Teller) -> str:
    return say(_("Began to pair round %(round)s by hand."))


@tells("unpaired")
def unpaired(say: Teller) -> str:
    several, results = say.details["last"] > say.round_number, say.details["results"]
    what = say(_("Unpaired rounds %(round)s to %(last)s.") if several else _("Unpaired round %(round)s."))
    lost = say(ngettext("%(results)s result was discarded.", "%(results)s results were discarded.", results))
    return f"{what} {lost}" if results else what


@tells("paired again")
def paired_again(say: Teller) -> str:
    kept = say.details["kept"]
    if not kept:
        return say(_("Paired round %(round)s again."))
    return say(
        ngettext(
            "Paired round %(round)s again around %(kept)s pairing.",
            "Paired round %(round)s again around %(kept)s pairings.",
            kept,
        )
    )


@tells("players swapped")
def players_swapped(say: Teller) -> str:
    return say(_("Swapped %(who)s in round %(round)s."))


@tells("colours swapped")
def colours_swapped(say: Teller) -> str:
    return say(_("Swapped the colours of %(who)s in round %(round)s."))


@tells("handicap set")
def handicap_set(say: Teller) -> str:
    return say(_("Set the handicap of %(first)s – %(second)s in round %(round)s to %(stones)s."))


@tells("board broken")
def board_broken(say: Teller) -> str:
    return say(_("Broke up %(place)s of round %(round)s: %(who)s."), place=_places(say, say.details["board"]))


@tells("board moved")
def board_moved(say: Teller) -> str:
    old, new = (_places(say, say.details[key]) for key in ("board", "to"))
    return say(_("Moved %(who)s from %(old)s to %(new)s in round %(round)s."), old=old, new=new)


@tells("boards made")
def boards_made(say: Teller) -> str:
    if len(say.entries) == 2:
        return say(_("Paired %(who)s by hand in round %(round)s."))
    return say(_("Set %(boards)s pairings of round %(round)s by hand."), boards=len(say.entries) // 2)


@tells("bye chosen")
def bye_chosen(say: Teller) -> str:
    return say(_("Gave %(who)s the bye in round %(round)s."))


@tells("repaired")
def repaired(say: Teller) -> str:
    waits, gone = say.details.get("waits", []), say.details["gone"]
    come = [entry for entry in say.details["come"] if entry not in waits]
    waiting = say(_("%(waits)s has come, and waits for an opponent in round %(round)s."), waits=say.who(waits))
    if waits and not (come or gone):
        return waiting
    if come and gone:
        sentence = _("Mended round %(round)s with %(come)s and without %(gone)s.")
    elif gone:
        sentence = _("Mended round %(round)s without %(gone)s.")
    else:
        sentence = _("Mended round %(round)s to seat %(come)s.") if come else _("Mended round %(round)s.")
    mended = say(sentence, come=say.who(come), gone=say.who(gone))
    return f"{mended} {waiting}" if waits else mended


@tells("forfeited")
def forfeited(say: Teller) -> str:
    if say.details["withdrawn"]:
        return say.words("forfeited_and_withdrew", who=say.who(say.entries), round=say.round_number)
    return say(_("Forfeited %(who)s in round %(round)s."))


def _about_game(say: Teller, sentence: str) -> str:
    place = Vocabulary(*say.details.get("words", ()))("within", board=say.details["board"])
    if "match_board" in say.details:
        place = say(_("%(place)s, board %(match_board)s"), place=place)
    where = _("Round %(round)s, %(place)s") if say.details["board"] else _("Side game in round %(round)s")
    result, was = (result_named(say.details[key]).in_full for key in ("result", "was"))
    return say(sentence, where=say(where, place=place), result=result, was=was)


@tells("result")
def result(say: Teller) -> str:
    new, old = result_named(say.details["result"]), result_named(say.details["was"])
    if new is OPEN:
        return _about_game(say, _("%(where)s: cleared the result of %(first)s – %(second)s."))
    if new is POSTPONED:
        return _about_game(say, _("%(where)s: postponed %(first)s – %(second)s."))
    if old.final and old != new:
        return _about_game(say, _("%(where)s: corrected %(first)s – %(second)s from %(was)s to %(result)s."))
    return _about_game(say, _("%(where)s: %(first)s %(result)s %(second)s."))


@tells("match called")
def match_called(say: Teller) -> str:
    return _about_game(say, _("%(where)s: called %(first)s – %(second)s to number %(court)s."))


@tells("result for rating")
def result_for_rating(say: Teller) -> str:
    return _about_game(say, _("%(where)s: %(first)s %(result)s %(second)s, for the rating report only."))


@tells("result reported")
def result_reported(say: Teller) -> str:
    return _about_game(say, _("%(where)s: reported %(first)s %(result)s %(second)s."))


@tells("reports confirmed")
def reports_confirmed(say: Teller) -> str:
    boards = say.details["boards"]
    sentence = ngettext(
        "Confirmed the reported result of %(boards)s.",
        "Confirmed the reported results of %(boards)s.",
        len(boards),
    )
    return say(sentence, boards=_places(say, *boards))


@tells("games postponed")
def games_postponed(say: Teller) -> str:
    return say(_("Postponed %(boards)s of round %(round)s."), boards=_places(say, *say.details["boards"]))


@tells("side game added")
def side_game_added(say: Teller) -> str:
    return say(_("Added a side game in round %(round)s: %(first)s – %(second)s."))


@tells("side game removed")
def side_game_removed(say: Teller) -> str:
    return say(_("Removed the side game %(first)s – %(second)s."))
