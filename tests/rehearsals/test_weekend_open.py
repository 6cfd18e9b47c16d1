"""180 players in three sections, over five rounds and three computers. The days before Sunday are in saturday.py."""

import csv
import re
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.rehearsals.entry_form import AGAIN, LOWER, MIDDLE, MISSING, NAMES, OMITTED, OPEN, SECTIONS
from tests.rehearsals.saturday import EVENT, Saturday


class Weekend(Saturday):
    def sunday_morning(self):
        hands, book = self.hands, self.book
        # 09:15 Two errors in round 1: one for the standings too, and one for the rating report only.
        hands.go(OPEN, "rounds?round=1")
        both, self.rating_only = [board for board in hands.boards() if board.result == "1-0"][:2]
        for board, choice in ((both, "Correct it"), (self.rating_only, "For the rating report only")):
            hands.go(OPEN, "rounds?round=1")
            hands.click("0–1", hands.board(board.number))
            hands.submit(choice)
        book.note(both, "0-1")

        # 09:40 Someone has played three games in the wrong section, and takes their points along.
        name = NAMES[125]
        hands.open_player(LOWER, name)
        hands.click("Move to another section")
        hands.click(MIDDLE)
        hands.submit("Move")
        hands.go(LOWER)
        [rated] = [row for row in hands.table("rating-report") if row["name"].startswith(name)]
        assert all(rated[f"round_{number}"]["opponent"] for number in (1, 2, 3))

        # 09:55 “Why Black again?”
        self.backed_up = set(self.stick.glob("*-round.zip"))
        hands.go(OPEN)
        self.pair_all()
        had_black = {black for number, _white, black in book.games if number == 3}
        board = next(board for board in hands.boards() if board.black in had_black)
        hands.click(f"More: {board.number}")
        expect(self.page.locator("dialog")).to_contain_text(
            re.compile(r"Why this pairing.*(White|Black).*\(5\.2", re.S)
        )
        hands.click("Close")

    def laptop_dies(self):
        """13:00 With the Open's results in. What the stick's last backup lacks is typed again from the slips."""
        deadline = time.monotonic() + 120
        while set(self.stick.glob("*-round.zip")) <= self.backed_up:
            assert time.monotonic() < deadline, "Round 4 was not backed up."
            self.page.request.get("/healthz")
        self.hands.finish_round(self.book, OPEN)
        pairings = self.hands.pairings()
        self.laptop.server.kill()
        self.page.close()

        spare = self.computer("spare")
        assert spare.run("restore", self.stick).returncode == 0
        hands = self.hands = spare.start("--backup-to", self.stick).sign_in("Dana")
        hands.open_event(EVENT)
        hands.go(OPEN)
        assert hands.pairings() == pairings
        if slips := self.book.slips(hands):
            hands.enter(slips)
        hands.finish_round(self.book, MIDDLE, LOWER)

    def last_round(self):
        """The games of the Open end so that two share first place."""
        hands, book = self.hands, self.book
        hands.go(OPEN)
        self.pair_all()
        boards = hands.boards()
        for _attempt in range(100):
            for board in boards:
                book.note(board, book.chance.choice(["1-0", "h-h", "0-1"]))
            points = book.points
            first, second, third, *_ = sorted((points[name] for each in boards for name in each.players), reverse=True)
            if first == second > third:
                break
        hands.finish_round(book, *SECTIONS)
        self.placed = {section: book.check(hands, section) for section in SECTIONS}
        self.never_played = {*self.no_shows, *MISSING[1:]}  # They were withdrawn, and take no place.
        placed = [name for names in self.placed.values() for name in names]
        assert self.never_played.isdisjoint(placed)
        assert len(placed) + len(self.never_played) == 184

    def prize_giving(self):
        """18:30 The top two play off for the title, and the rest of the cash is pooled."""
        hands, points = self.hands, self.book.points
        first, second = self.placed[OPEN][:2]
        assert points[first] == points[second]
        hands.open_settings(OPEN, "Prizes")
        hands.set(
            {
                "Prizes, a list a line": "$600, $400, $200\nUnder 2000: 250, 130",
                "US Chess: place and class prizes in one pool": True,
            }
        )
        assert [row["amount"] for row in hands.table("prizes")[:2]] == [500, 500]
        hands.submit("Rounds")
        hands.click("Start a play-off")
        hands.choose("Who plays", "The top 2")
        hands.submit("Start it")
        hands.submit("Rounds")
        hands.submit(re.compile("^Pair"))
        hands.submit(re.compile("^Publish"))
        [game] = hands.boards()
        hands.enter([(game, "1-0" if game.white == second else "0-1")])
        self.placed[OPEN][:2] = second, first
        assert self.book.check(hands, OPEN) == self.placed[OPEN]
        hands.submit("Prizes")
        hands.sees("The arithmetic")
        rows = hands.table("prizes")
        assert [(row["name"], row["amount"]) for row in rows[:2]] == [(second, 600), (first, 400)]
        assert len({row["name"] for row in rows}) == len(rows)
        assert sum(row["amount"] for row in rows) == pytest.approx(1580)

    def rating_report(self):
        """19:00 What would be rejected is listed first. gacrux reads the report, and adds up the same points."""
        hands = self.hands
        hands.go(OPEN, "standings")
        hands.click("Export")
        hands.submit("Rating report or TRF…")
        hands.sees(f"{OMITTED} has no FIDE ID")
        report = hands.download("Download as it is", self.folder / "open.trf")
        command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", report, "-b", "utf-8"]
        checked = subprocess.run([*command, "-dT", "-t", "PTS"], capture_output=True, text=True, check=True)
        names = {
            line[4:8].strip(): line[14:47].strip() for line in report.read_text().splitlines() if line[:3] == "001"
        }
        rows = list(csv.DictReader(checked.stdout.splitlines(), delimiter="\t"))
        rows = [row for row in rows if names[row["StartNo"]] not in self.never_played]
        assert len(rows) == len(self.placed[OPEN]) + 1  # The earlier entry of the player who entered again.
        points = self.book.points
        points.update({self.rating_only.white: -1, self.rating_only.black: 1})
        counted = {names[row["StartNo"]]: float(row["PTS"]) for row in rows if names[row["StartNo"]] != AGAIN}
        assert counted == {name: points[name] for name in self.placed[OPEN] if name != AGAIN}

    def republish(self):
        """The wifi is back, and the site is brought up to date."""
        self.hands.go(OPEN)
        archive = self.archive()
        hands = self.site.sign_in("Dana")
        hands.import_event(archive)
        hands.submit("Update the event")
        for section in SECTIONS:
            assert self.book.check(hands, section) == self.placed[section]
        phone = self.site.phone(hands.event.removeprefix("/manage") + "open/standings")
        expect(phone.page.locator("main tbody tr").first).to_contain_text(self.placed[OPEN][0])


def test_the_weekend(computer, tmp_path):
    weekend = Weekend(computer, tmp_path)
    weekend.friday()
    weekend.check_in()
    weekend.first_pairing()
    weekend.round_one()
    weekend.two_typists()
    weekend.wifi_fails()
    weekend.round_two()
    weekend.fast_schedule()
    weekend.evening()
    weekend.sunday_morning()
    weekend.laptop_dies()
    weekend.last_round()
    weekend.prize_giving()
    weekend.rating_report()
    weekend.republish()
