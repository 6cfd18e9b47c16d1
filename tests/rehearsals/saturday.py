"""The weekend open up to Saturday night. It begins on the club's site, for which a `serve` process stands in."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.rehearsals import entry_form as form
from tests.rehearsals.book import Book
from tests.rehearsals.entry_form import LOWER, MIDDLE, NAMES, OPEN, SECTIONS

EVENT, ARCHIVE = "Spring Open", "Archive, to keep or move the event"


class Saturday:
    def __init__(self, computer, folder):
        self.computer, self.folder, self.book = computer, folder, Book()
        self.site = computer("site").start()
        self.hands = self.site.set_up()
        self.stick = folder / "stick"
        self.stick.mkdir()

    @property
    def page(self):
        return self.hands.page

    def pair_all(self):
        with self.hands.at_most(clicks=2):
            self.hands.submit("Pair all sections")
            self.hands.submit("Publish all 3 sections")

    def archive(self):
        self.hands.click("Export")
        return self.hands.download(ARCHIVE, self.folder / "event.json")

    def friday(self):
        hands, page = self.hands, self.page
        self.helper = self.site.invite(hands, "Robin", "Helper")
        hands.submit("Done")
        hands.submit("Events")
        hands.submit("New event")
        hands.write(EVENT)
        hands.submit("Create the event")
        hands.submit("Settings")
        hands.set({"Number of rounds": 5, "Time control": "90+30"})
        for group, values in (
            ("Pairing", {"Top seed's colour in round 1": "White"}),
            ("Event", {"Chief arbiter": "Pat Lee"}),
            ("In the hall", {"Entry fee": 25}),
        ):
            hands.submit(group)
            hands.set(values)

        # 20:00 The entry spreadsheet.
        hands.go(OPEN, "players")
        hands.submit("Upload a file")
        hands.upload(form.entry_form())
        hands.submit("Preview")
        expect(page.locator("#summary")).to_contain_text("new sections: Under 1800 and Under 1400")
        for name, doubt in ((form.TWICE, "same player"), (form.NAMESAKE, "same name"), (form.LAPSED, "ran out")):
            expect(page.locator("#rows tr", has_text=doubt)).to_contain_text(name)
        expect(page.locator("#summary")).to_contain_text("3 to look at")
        page.get_by_label("Leave out line 181").check()
        hands.sees("1 left out")
        hands.submit("Accept the list")
        for section, limit in ((MIDDLE, 1800), (LOWER, 1400)):
            hands.open_settings(section, "Who may enter")
            hands.set({"Rating under": limit})

    def check_in(self):
        """08:30 A queue at two desks, a club that comes by coach, a fee and a request for a bye."""
        hands, helper = self.hands, self.helper
        hands.go(OPEN, "check-in")
        helper.page.goto(self.page.url)
        for place, name in enumerate(form.ARRIVING[-20:]):
            desk = (hands, helper)[place % 2]
            with desk.at_most(fields=1, keys=1):
                desk.write(name)
                desk.press("Enter")
        for desk in (hands, helper):
            desk.sees("20 of 179 here · 4475 owed")
        helper.check_in_all("Elm")
        helper.sees("167 of 179 here")
        helper.page.reload()
        helper.click("Take 25", helper.page.locator(".arrival", has_text=NAMES[0]))
        hands.sees("167 of 179 here · 4450 owed")
        hands.mark_away(form.ON_BYE, "Half-point bye")
        self.book.other[form.ON_BYE] += 0.5

    def first_pairing(self):
        hands, page = self.hands, self.page
        # 09:20 A 1950 player in the Under 1800.
        hands.go(MIDDLE, "players")
        hands.sees(f"{form.TOO_STRONG} is rated 1950, and this section is for under 1800")
        with hands.at_most(clicks=2):
            hands.click("Move")
            hands.submit("Move")

        # 09:35 A wheelchair user gets table 2, among the Open's.
        hands.open_player(MIDDLE, form.WHEELCHAIR)
        hands.set({"Fixed board": 2})

        # 09:45 Eleven have not checked in. 09:50 Pair everything.
        hands.go(OPEN)
        with hands.at_most(clicks=3):
            hands.submit("Pair all sections")
            hands.sees("Are these 11 players here?")
            hands.submit("Pair")
            assert page.request.get(hands.section.removeprefix("/manage") + "pairings.json").status == 404
            hands.submit("Publish all 3 sections")
        pack = " ".join(hands.printed("Print all sections"))
        assert all(name in pack for name in form.ARRIVING)
        tables = {}
        for section in reversed(SECTIONS):
            hands.go(section)
            tables |= {name: (section, board.number) for board in hands.boards() for name in board.players}
        assert len({number for _section, number in tables.values()}) == len(tables) / 2 == 82
        assert (tables[form.WHEELCHAIR], tables[form.TOO_STRONG][0]) == ((MIDDLE, 2), OPEN)
        assert not tables.keys() & {*form.MISSING, form.ON_BYE}

    def round_one(self):
        hands = self.hands
        # 09:56 A paid entrant was left out, and the sheets are on the wall.
        before, free = hands.pairings(), hands.bye()
        with hands.at_most(clicks=4, fields=2):
            hands.click("Latecomer")
            hands.write(form.OMITTED)
            hands.write("1900", "Rating")
            hands.click("Find a board in round 1")
            hands.submit("Apply this change")
        hands.sees("Revision 2")
        assert (hands.pairings()[:-1], hands.board_of(free).opponent(free)) == (before, form.OMITTED)

        # 10:05 The two lower sections each have a bye. The final standings show that both keep their point.
        hands.go(LOWER)
        free = hands.bye()
        hands.go(MIDDLE)
        hands.click("More")
        hands.click("Side game")
        hands.submit("Add the game")
        assert {name.partition(" (")[0] for name in hands.side_players()} == {free, hands.bye()}
        hands.click("1–0", hands.side_game)
        expect(hands.side_game.locator(".score")).to_have_attribute("data-result", "1-0")

        # 10:30 Four no-shows.
        boards = hands.boards()[5:9]
        with hands.at_most(clicks=6):
            hands.click("No-show")
            for board in boards:
                hands.click(board.black)
            hands.submit("Forfeit and withdraw")
        assert [board.result for board in hands.boards()[5:9]] == [self.book.note(each, "1f-0f") for each in boards]
        self.no_shows = {board.black for board in boards}

    def share(self, bundle):
        """Two type at once on the Open's desk, whatever the section, and each sees the other's results arrive."""
        desks = self.hands, self.helper
        for desk in desks:
            desk.go(OPEN)
            desk.press("b")
        for place, (section, board, code) in enumerate(bundle):
            desks[place % 2].enter_slip(board, code)
            self.left[section] -= 1
        counts = [f"{section} · {self.left[section]} left" for section in SECTIONS if self.left[section]]
        for desk in desks:
            expect(desk.page.locator("#sections a", has_text="left")).to_have_text(counts)

    def two_typists(self):
        hands, helper, book = self.hands, self.helper, self.book
        # 13:30 Two typists share the slips, which come in any order, and disagree on one.
        slips, self.left = [], Counter()
        for section in reversed(SECTIONS):
            hands.go(section)
            slips += [(section, *slip) for slip in book.slips(hands)]
        self.left.update(section for section, *_slip in slips)
        self.running, (disputed, code) = slips.pop(0)[1:], slips[-1][1:]
        book.chance.shuffle(slips)
        for start in range(0, len(slips), 30):
            self.share(slips[start : start + 30])
        helper.enter_slip(disputed, "1-0" if code != "1-0" else "0-1")
        expect(helper.page.locator("#questions")).to_contain_text(disputed.white)
        helper.click(re.compile("^Keep"))
        helper.shows(disputed.number, code)
        helper.page.close()

        # 13:50 One game is still running. Round 2 is paired without it, and with one of the eleven.
        board, _code = self.running
        hands.go(LOWER)
        hands.sees(f"Waiting for board {board.number}")
        hands.click("Cannot wait?")
        [missing] = hands.printed("Print the missing results")
        assert board.white in missing and disputed.white not in missing
        hands.submit("Postpone the open game")
        hands.go(OPEN)
        hands.submit("Pair all sections")
        hands.sees("Are these 11 players here?")
        hands.click("Here", self.page.get_by_role("radiogroup", name=form.MISSING[0]))
        hands.submit("Pair")
        hands.submit("Publish all 3 sections")
        assert hands.board_of(form.MISSING[0]).round == 2

    def wifi_fails(self):
        """13:55 A result waits out the first gap. The next time the site answers, the event moves to a laptop."""
        hands, (board, code) = self.hands, self.running
        hands.go(LOWER, "rounds?round=1")
        self.page.context.set_offline(True)
        hands.click({"1-0": "1–0", "h-h": "½–½", "0-1": "0–1"}[code], hands.board(board.number))
        expect(hands.board(board.number)).to_contain_text("Not saved yet")
        self.page.context.set_offline(False)
        hands.shows(board.number, code)
        archive = self.archive()
        self.page.close()
        self.laptop = self.computer("laptop").start("--backup-to", self.stick)
        self.hands = self.laptop.set_up()
        self.hands.import_event(archive)

    def round_two(self):
        hands, book = self.hands, self.book
        # 13:58 The printer jams: one section's page is printed again, and the projector shows the rest.
        hands.go(MIDDLE)
        seated = [name for board in hands.boards() for name in board.players]
        assert not self.no_shows & {*seated}
        hands.click("Print")
        [sheet] = hands.printed("Pairings by board")
        assert all(name in sheet for name in seated) and NAMES[0] not in sheet
        hands.click("Print")
        hands.click("Show on phones or a screen")
        screen = hands.hall_screen()
        expect(screen.locator("header")).to_contain_text("Round 2 pairings by name")
        expect(screen.locator("main")).to_contain_text("Ada Abbot")
        screen.close()

        # 14:10 The top board was played with the colours reversed.
        hands.go(OPEN)
        first = hands.boards()[0]
        hands.press("1")
        hands.shows(first.number, "1-0")
        hands.click(f"More: {first.number}")
        hands.submit("Swap colours")
        swapped = hands.boards()[0]
        assert (swapped.players, swapped.result) == (first.players[::-1], book.note(swapped, "0-1"))
        hands.finish_round(book, *SECTIONS)

    def fast_schedule(self):
        """Four more play their first two rounds in the afternoon."""
        hands, section = self.hands, "Fast schedule"
        hands.go(OPEN, "settings?group=sections")
        hands.click("Add a section")
        hands.write(section)
        hands.submit("Add the section")
        hands.go(section)
        hands.click("Paste a list of players")
        hands.write("\n".join(f"{name} {2050 - place}" for place, name in enumerate(form.FAST)))
        hands.submit(re.compile("^Add"))
        for number in (1, 2):
            hands.submit(f"Pair round {number} of {section} only")
            hands.submit(f"Publish round {number}")
            hands.finish_round(self.book, section)

    def evening(self):
        """18:00 A withdrawal, a re-entry, and the fast schedule joins the main one."""
        hands, book, leaver, again = self.hands, self.book, form.LEAVER, form.AGAIN
        hands.go(OPEN)
        with hands.at_most(clicks=2):
            hands.click("Withdraw")
            hands.submit(re.compile(f"^{leaver}"))
        hands.open_player(OPEN, again)
        hands.click("Enter again")
        hands.submit("Enter again")
        book.other[again] += 1 - book.points[again]  # Afresh, with two half-point byes.
        hands.go(OPEN, "settings?group=sections")
        hands.click("Merge", self.page.locator(".list > div", has_text="Fast schedule"))
        hands.click(OPEN)
        hands.submit("Merge")
        hands.go(OPEN)
        assert all(hands.board_of(name).round == 2 for name in (leaver, *form.FAST))
        self.pair_all()
        seated = {name for board in hands.boards() for name in board.players} | {hands.bye()}
        assert leaver not in seated and {again, *form.FAST} <= seated
        hands.finish_round(book, *SECTIONS)
