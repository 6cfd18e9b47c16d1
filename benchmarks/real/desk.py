"""A director's browser, reduced to its requests, and what the database must hold afterwards."""

import http.client
from collections.abc import Mapping
from contextlib import closing
from email.message import Message
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.real.installation import Installation

OUTCOMES = {"1-0": ("win", "loss"), "h-h": ("draw", "draw"), "0-1": ("loss", "win")}
_CSRF = "a" * 32  # Any secret will do that the cookie and the header agree on.


class Reply(NamedTuple):
    status: int
    headers: Message
    text: str


def fetch(port: int, path: str, headers: Mapping[str, str] = {}, form: Mapping[str, object] | None = None) -> Reply:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        if form is None:
            connection.request("GET", path, headers=dict(headers))
        else:
            kind = {"Content-Type": "application/x-www-form-urlencoded"}
            connection.request("POST", path, urlencode(form), {**headers, **kind})
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read().decode(errors="replace"))


class Desk:
    """For the first section that has something left to do."""

    def __init__(self, site: Installation, port: int) -> None:
        self.site, self.port = site, port
        self.headers = {"Cookie": f"sessionid={site.session}; csrftoken={_CSRF}", "X-CSRFToken": _CSRF}
        self.section, self.path = site.query(
            """SELECT s.id, '/' || c.slug || '/' || e.slug || '/' || s.slug || '/' FROM tournaments_section s
            JOIN tournaments_event e ON e.id = s.event_id JOIN tournaments_club c ON c.id = e.club_id
            WHERE s.planned_rounds > 1 + (SELECT count(*) FROM tournaments_round WHERE section_id = s.id AND published)
            ORDER BY e.slug"""
        )[0]

    def get(self, page: str) -> Reply:
        return fetch(self.port, f"/manage{self.path}{page}", self.headers)

    def post(self, page: str, form: Mapping[str, object], headers: Mapping[str, str] = {}) -> Reply:
        return fetch(self.port, f"/manage{self.path}{page}", {**self.headers, **headers}, form)

    def enter(self, game: str, number: int, result: str) -> Reply:
        form = {"game": game, "result": result, "seen": "open", "round": number}
        return self.post("result", form, {"HX-Request": "true"})

    def pair(self, number: int) -> Reply:
        return self.post("pair", {"rounds": f"{self.section}:{number}"})

    def publish(self, number: int) -> Reply:
        return self.post("publish", {"rounds": f"{self.section}:{number}"})

    def rounds(self) -> dict[int, bool]:
        """Whether each is published."""
        rows = self.site.query(f"SELECT number, published FROM tournaments_round WHERE section_id = '{self.section}'")
        return {number: bool(published) for number, published in rows}

    def open_games(self) -> list[str]:
        rows = self.site.query(
            f"""SELECT g.id FROM tournaments_game g JOIN tournaments_round r ON r.id = g.round_id
            WHERE g.section_id = '{self.section}' AND r.published AND g.status = 'open' ORDER BY g.board"""
        )
        return [game for (game,) in rows]

    def next_round(self) -> int:
        """Pair it and publish it."""
        number = sum(self.rounds().values()) + 1
        statuses = self.pair(number).status, self.publish(number).status
        if statuses != (302, 302) or not self.rounds().get(number):
            raise RuntimeError(f"Round {number} was not published: {statuses}")
        return number


def stored_results(site: Installation) -> dict[str, str]:
    """By game. One whose two seats do not agree on a result is "torn"."""
    rows = site.query(
        """SELECT g.id, a.outcome, b.outcome FROM tournaments_game g
        JOIN tournaments_seat a ON a.game_id = g.id AND a.side = 0
        JOIN tournaments_seat b ON b.game_id = g.id AND b.side = 1 WHERE g.status = 'final'"""
    )
    codes = {outcomes: code for code, outcomes in OUTCOMES.items()}
    return {game: codes.get((first, second), "torn") for game, first, second in rows}


def half_made(site: Installation) -> list[str]:
    """What is not whole, in a site whose rounds and results were each made once and never taken back."""
    rounds, changes = "SELECT count(*) FROM tournaments_round", "SELECT count(*) FROM tournaments_change WHERE kind"
    must_be_zero = {
        "a round that does not seat everybody": f"""{rounds} r
            WHERE (SELECT count(*) FROM tournaments_seat WHERE round_id = r.id)
               <> (SELECT count(*) FROM tournaments_entry WHERE section_id = r.section_id)""",
        "a game without two seats": """SELECT count(*) FROM tournaments_game g
            WHERE (SELECT count(*) FROM tournaments_seat WHERE game_id = g.id) <> 2""",
        "an open game with an outcome": """SELECT count(*) FROM tournaments_game g
            JOIN tournaments_seat s ON s.game_id = g.id
            WHERE g.status = 'open' AND s.outcome IN ('win', 'draw', 'loss')""",
        "a pairing without its history": f"SELECT ({rounds}) - ({changes} = 'paired')",
        "a publishing without its history": f"SELECT ({rounds} WHERE published) - ({changes} = 'published')",
        "a result without its history": f"""SELECT (SELECT count(*) FROM tournaments_game WHERE status = 'final')
            - ({changes} = 'result')""",
        "an event behind its history": """SELECT count(*) FROM tournaments_event e
            WHERE revision <> (SELECT max(id) FROM tournaments_change WHERE event_id = e.id)""",
    }
    found = [fault for fault, sql in must_be_zero.items() if site.query(sql) != [(0,)]]
    if "torn" in stored_results(site).values():
        found.append("a game whose seats disagree")
    if not site.database_url and site.query("PRAGMA integrity_check") != [("ok",)]:
        found.append("a damaged file")
    return found
