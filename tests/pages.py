"""An event that uses everything, and the addresses of the director's pages about it."""

from fractions import Fraction

from django.urls import reverse

from tests.events import Day
from tournaments.actions import by_hand, sections, settings, side_games
from tournaments.actions.players import entries
from tournaments.addresses import url_of


def busy_event(make, players):
    """Round 2 is in play in one section and a draft in the other."""
    top = make(players, planned_rounds=5)
    lower = Day(sections.add_section(top.event, top.by, "Juniors", like=top.section), top.by)
    for name in ("Uma", "Vic", "Wes", "Xan", "Yan"):
        lower.add(name)
    top.set_event(fee=1500, reporting="confirm")
    top.set(rating_under=2200)
    top.play(seed=1)
    lower.play()
    top.say("Cy", 3, "half")
    top.withdraw("Dan")
    top.pair()
    lower.draft()
    top.add("Zed")
    by_hand.swap_colours(top.section, top.by, 2, top.board("Ben").id)
    top.result("Ann", "postponed")
    entries.adjust_points(top.entry("Ann"), top.by, 1, Fraction(-1, 2), "Phone rang")
    settings.add_rule(top.section, top.by, "forbidden", top.ids("Ann", "Zed"))
    side_games.add_side_game(top.section, top.by, 2, top.entry("Zed").id, lower.entry("Uma").id)
    return top, lower


def pages_of(top, lower):
    event, ann = top.event, top.entry("Ann").id
    groups = ("rounds", "pairing", "points", "schools", "eligibility", "sections", "event", "hall")
    return [
        reverse("events"),
        reverse("account"),
        url_of("staff", event.club),
        url_of("new_event", event.club),
        *(top.url(route) for route in ("players", "check_in", "desk", "history", "tiebreaks", "standings")),
        top.url("desk", round=1),
        lower.url("desk"),
        top.url("checklist", 2),
        url_of("player", event, ann),
        *(top.url("settings", group=group) for group in groups),
    ]


def dialogs_of(top):
    event, ann = top.event, top.entry("Ann").id
    of_round = "unpair pair_again swap make_board games_played choose_bye side_game latecomer no_show".split()  # noqa: SIM905
    return [
        url_of("club_settings", event.club),
        url_of("invite", event.club),
        *(
            top.url(route)
            for route in ("add_players", "withdraw", "add_rule", "add_section", "split_section", "merge_section")
        ),
        *(top.url(route, 2) for route in of_round),
        top.url("repair", 2, come=top.entry("Zed").id, gone=top.entry("Ben").id),
        top.url("board", 2, top.board("Ben").id),
        top.url("correct", 1, top.board("Ann", 1).id, result="0-0"),
        top.url("order_by_hand", entry=top.entry("Ben").id),
        *(url_of(route, event, ann) for route in ("move_player", "re_enter", "renumber", "adjust")),
    ]
