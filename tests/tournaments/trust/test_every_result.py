"""Two desks type results through outages and reloads, while boards are renumbered and changed under them.

Every result is accounted for: the history shows it on its own game, or its desk shows a question about it. The steps
follow from a seed. Their timing does not, so the account is written to hold for any timing.
"""

import json
import os
import random
import re
import secrets
import time
from contextlib import ExitStack, suppress
from typing import NamedTuple

import pytest
from playwright.sync_api import Error, expect

from benchmarks.real.desk import Desk, stored_results
from benchmarks.real.installation import Installation
from benchmarks.real.postgres import free_port

SEED = int(os.environ.get("ROUNDKEEPER_DESK_SEED", "1"))
PLAYERS, STEPS, PATIENCE = 60, 100, 120
KEYS = {"1": "1-0", "=": "h-h", "0": "0-1"}
LABELS = {"1–0": "1-0", "½–½": "h-h", "0–1": "0-1"}

# What the typist has in front of them as a key goes down, noted before the page acts on it.
WATCH = """addEventListener("keydown", () => {
  const row = document.querySelector("tr.current");
  const warned = !document.getElementById("selection-gone").hidden;
  window.atLastKey = { text: row?.dataset.text, asking: row?.matches(".clash"), warned };
}, true)"""


class Outcome(NamedTuple):
    """Without board or colours, which change."""

    players: frozenset
    winner: str | None


def outcome(names, code):
    first, second = re.findall(r"Number (\d+)", names)
    return Outcome(frozenset({first, second}), {"1-0": first, "0-1": second}.get(code))


class Process:
    """A server that comes back at the same address."""

    def __init__(self, site, running, *arguments):
        self.site, self.running, self.port = site, running, free_port()
        self.arguments = ("--port", self.port, *arguments)
        self.start()

    def start(self):
        self.server = self.running.enter_context(self.site.serving(*self.arguments))


class Typist:
    def __init__(self, open_page, process, path, session):
        address = f"http://127.0.0.1:{process.port}"
        self.page = open_page(address, cookies=[{"name": "sessionid", "value": session, "url": address}])
        self.path, self.network, self.typed, self.answered = f"/manage{path}", "up", [], set()
        self.page.context.set_default_timeout(PATIENCE * 1000)
        self.page.add_init_script(WATCH)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.route(re.compile(r"/(result|live)\b"), self.carry)
        self.visit("rounds")

    def carry(self, route):
        """The pages themselves still load, as on a network that comes and goes."""
        with suppress(Error):  # The page that asked may have gone.
            if self.network == "up":
                route.continue_()
            elif self.network == "proxy fails":
                route.fulfill(status=502, body="Bad gateway")
            else:
                if self.network == "answers are lost":
                    with suppress(Error):
                        route.fetch()
                route.abort()

    def visit(self, page):
        self.page.goto(self.path + page)

    def type(self, chance):
        """On the board that the page has moved on to, or on any other."""
        board, key = chance.randrange(PLAYERS // 2), chance.choice(list(KEYS))
        if chance.random() < 0.4:
            self.page.locator("tr[data-game] .board").nth(board).dispatch_event("click")
        self.page.keyboard.press(key)
        seen = self.page.evaluate("window.atLastKey")
        if not seen["text"]:
            assert seen["warned"], "a key went nowhere, and nothing said so"
            return
        typed = outcome(seen["text"], KEYS[key])
        if seen["asking"]:  # Typing on a board with a question may be its answer.
            self.answered |= {index for index, earlier in enumerate(self.typed) if earlier.players == typed.players}
        self.typed.append(typed)

    def questions(self):
        """Once nothing is on its way any more: all that the page counts as unsaved is then asked about."""
        deadline = time.monotonic() + PATIENCE
        read = """() => [document.querySelector("#unsaved b").textContent,
                         [...document.querySelectorAll("#questions > *")].map((each) => each.innerText)]"""
        while True:
            count, texts = self.page.evaluate(read)
            if count == str(len(texts)):
                return {outcome(text, LABELS[re.search(r"Typed: (\S+)", text)[1]]) for text in texts}
            assert time.monotonic() < deadline, f"{count} results are not saved, with {len(texts)} questions"
            self.page.wait_for_timeout(100)


def games(site):
    """The id and the two entries of each, in board order."""
    return site.query(
        """SELECT g.id, a.entry_id, b.entry_id FROM tournaments_game g
        JOIN tournaments_seat a ON a.game_id = g.id AND a.side = 0
        JOIN tournaments_seat b ON b.game_id = g.id AND b.side = 1 ORDER BY g.board"""
    )


def change_a_board(arbiter, chance, typist):
    """For choice the one at which that typist has just been, whose result may still be on its way."""
    names, boards = dict(arbiter.site.query("SELECT id, name FROM tournaments_entry")), games(arbiter.site)
    last = [typed.players for typed in typist.typed[-1:]]
    just_typed = [board for board in boards if outcome(names[board[1]] + names[board[2]], "").players in last]
    other, how = chance.choice(boards), chance.choice(["colours", "colours", "number", "players"])
    game, first, _second = (just_typed or boards)[0]
    page, form = {
        "colours": (f"boards/{game}", {"colours": ""}),
        "number": (f"boards/{game}", {"to": boards.index(other) + 1}),
        "players": ("swap", {"first": first, "second": other[2]}),
    }[how]
    assert arbiter.post(f"rounds/1/{page}", form).status in (302, 422)  # Players with a result are not swapped.


def history(site):
    """Each result that was saved, in order."""
    names = dict(site.query("SELECT id, name FROM tournaments_entry"))
    rows = site.query("SELECT entries, CAST(details AS text) FROM tournaments_change WHERE kind = 'result' ORDER BY id")
    return [outcome(" ".join(map(names.get, entries.split())), json.loads(text)["result"]) for entries, text in rows]


def on_the_boards(site):
    names, results = dict(site.query("SELECT id, name FROM tournaments_entry")), stored_results(site)
    return {outcome(names[one] + names[other], results[game]) for game, one, other in games(site) if game in results}


def play(open_page, site, processes, failures):
    """`failures` are pairs of functions, which break something for real and mend it."""
    chance, arbiter = random.Random(SEED), Desk(site, processes[0].port)
    arbiter.next_round()
    typists = [Typist(open_page, process, arbiter.path, site.session) for process in (processes[0], processes[-1])]
    failing_at = dict(zip(chance.sample(range(STEPS // 2), len(failures)), failures, strict=True))
    for step in range(STEPS):
        typist = chance.choice(typists)
        [what] = chance.choices(["type", "network", "board", "reload", "elsewhere"], [60, 18, 13, 6, 3])
        if step in failing_at:
            break_it, mend_it = failing_at[step]
            break_it()
            for each in typists * 2:
                each.type(chance)
            mend_it()
        if what == "type":
            typist.type(chance)
        elif what == "network":
            typist.network = chance.choice(["up", "up", "down", "answers are lost", "proxy fails"])
        elif what == "board":
            change_a_board(arbiter, chance, typist)
        elif what == "elsewhere":
            typist.visit("players")
        if what in ("reload", "elsewhere"):
            typist.visit("rounds")
        if step % 25 == 24:  # One desk catches up, so that results cross in both directions.
            typist.network = "up"
            typist.questions()

    typists[1].visit("history")  # Any page sends what is left.
    for typist in typists:
        typist.network = "up"
        typist.questions()
    account_for_all(site, typists)


def account_for_all(site, typists):
    saved, everything_typed, all_asked = history(site), set(), set()
    for typist in typists:
        typist.visit("rounds")
        asked = typist.questions()
        unanswered = {typed for index, typed in enumerate(typist.typed) if index not in typist.answered}
        assert unanswered - set(saved) - asked == set(), "results were lost"
        assert asked <= set(typist.typed), "a question is about a result that nobody typed here"
        expect(typist.page.locator("#unsaved")).to_be_visible(visible=bool(asked), timeout=PATIENCE * 1000)
        everything_typed |= set(typist.typed)
        all_asked |= asked
    assert set(saved) <= everything_typed, "results were saved on other games, or the wrong way round"
    assert on_the_boards(site) == set({each.players: each for each in saved}.values())
    assert len(saved) >= 15 and all_asked - set(saved), "the day was too quiet to show anything"


@pytest.fixture
def running():
    if os.name == "nt":
        pytest.skip("the tests of real servers need POSIX process groups")
    with ExitStack() as stack:
        yield stack


def test_on_a_laptop_every_result_is_saved_or_asked_about(open_page, running, tmp_path):
    site = Installation(tmp_path)
    site.seed(players=PLAYERS)
    laptop = Process(site, running)
    play(open_page, site, [laptop], [(laptop.server.kill, laptop.start)])


def test_on_two_hosted_processes_every_result_is_saved_or_asked_about(open_page, cluster, running, tmp_path):
    site = Installation(tmp_path, cluster.new_database(), ROUNDKEEPER_SECRET_KEY=secrets.token_urlsafe(48))
    site.seed(players=PLAYERS)
    one, other = (Process(site, running, "--workers", 1) for _each in range(2))
    play(open_page, site, [one, other], [(other.server.kill, other.start), (cluster.crash, cluster.start)])
