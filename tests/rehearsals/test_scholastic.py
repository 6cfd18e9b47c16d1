"""120 children from six schools, in four sections, from the first run to the trophies."""

import re

from playwright.sync_api import expect

from tests.rehearsals.book import Book, invented_names

SCHOOLS = ("Ash", "Birch", "Cedar", "Elm", "Hazel", "Oak")
SECTIONS = {"Open": (9, 40), "Middle": (6, 40), "Primary": (3, 35), "Infants": (1, 5)}  # The grade, and how many.
SWISS = ("Open", "Middle", "Primary")
NAMES = invented_names(120)
NAMES[1] = NAMES[0]
SHOWN = [f"{NAMES[0]} (Ash, 9)", f"{NAMES[0]} (Birch, 9)", *NAMES[2:]]
SCHOOL_OF = {name: SCHOOLS[n % 6] for n, name in enumerate(SHOWN)}
SIBLINGS = NAMES[2], NAMES[22]  # The seeding alone would pair them in round 1.
LEAVER, MASKED = NAMES[50], NAMES[10]


def shortened(name):
    """How the name begins in public."""
    first, surname = name.split()
    return f"{first} {surname[0]}"


def coaches_list(schools, moved=0):
    places = [(section, grade) for section, (grade, count) in SECTIONS.items() for _child in range(count)]
    rows = [
        (NAMES[n], SCHOOLS[n % 6], grade, section, 1200 - 5 * n + moved) for n, (section, grade) in enumerate(places)
    ]
    lines = [("Name", "School", "Grade", "Section", "Rating"), *(row for row in rows if row[1] in schools)]
    return "\n".join("\t".join(map(str, line)) for line in lines)


class Scholastic:
    def __init__(self, laptop):
        self.laptop, self.book = laptop, Book()
        self.hands = laptop.set_up()
        self.page = self.hands.page

    def paste(self, text):
        self.hands.go("Open", "players")
        self.hands.submit("Upload a file")
        self.hands.write(text, "Or paste the list")
        self.hands.submit("Preview")

    def public_link(self):
        """The event's own. It is unlisted, so the address that follows from its name leads nowhere."""
        assert self.page.request.get(self.hands.event.removeprefix("/manage")).status == 404
        section = self.page.get_by_role("link", name="Public page").get_attribute("href")
        return section.rsplit("/", 2)[0] + "/"

    def the_week_before(self):
        hands = self.hands
        hands.submit("New event")
        hands.write("Schools Cup")
        hands.choose_kind("School tournament")
        hands.submit("Create the event")
        hands.submit("Settings")
        hands.set({"Number of rounds": 3})
        hands.submit("Pairing")
        hands.set({"Top seed's colour in round 1": "White"})
        hands.submit("In the hall")
        hands.set({"Yes, and I confirm them": True})
        self.paste(coaches_list(SCHOOLS))
        hands.submit("Accept the list")

    def before_round_one(self):
        hands = self.hands
        # 08:15 A coach brings a changed list, and the schools check in.
        self.paste(coaches_list(["Oak"], moved=1))
        hands.sees("20 to update")
        hands.submit("Accept the list")
        hands.submit("Check-in")
        for count, school in enumerate(SCHOOLS, 1):
            hands.check_in_all(school)
            hands.sees(f"{20 * count} of 120 here")

        # 08:35 Two children share a name.
        hands.sees(SHOWN[0])
        hands.sees(SHOWN[1])

        # 08:45 Siblings never meet, and school-mates only in the last round.
        hands.open_player("Open", SIBLINGS[0])
        hands.click("Keep apart from someone")
        hands.click(re.compile(f"^{SIBLINGS[1]}"))
        hands.submit("Add the rule")
        hands.open_settings("Open", "Pairing")
        hands.set({"Keep apart up to round": 2})

        # 08:50 Five in one section.
        hands.go("Infants", "players")
        hands.submit("Make it a round robin")
        hands.submit("Pair all sections")
        hands.submit("Publish all 4 sections")
        hands.sees("Round 1 of 5")

    def round_one(self):
        hands, page, book = self.hands, self.page, self.book
        # 09:00 Parents crowd the wall.
        hands.go("Open")
        hands.click("Print")
        by_name = " ".join(hands.printed("Pairings by name"))
        assert all(name in by_name for name in SHOWN[:40])
        hands.submit("All sheets…")
        by_school = " ".join(hands.printed("Pairings by school or club"))
        assert all(name in by_school for name in (*SCHOOLS, *NAMES))
        hands.go("Middle")
        board = hands.board_of(LEAVER)
        parent = self.laptop.phone(self.public_link())
        parent.write(LEAVER, "Find a player or club")
        expect(parent.page.locator(".seat")).to_contain_text([re.compile(rf"{board.number}")])
        expect(parent.page.locator("main")).to_contain_text(shortened(board.opponent(LEAVER)))
        parent.page.close()

        # 09:08 Four children sat down against the wrong opponents.
        hands.go("Primary")
        (ann, ben), (cy, dan) = (board.players for board in hands.boards()[:2])
        hands.click("More")
        hands.click("Games really played")
        hands.write(f"{ann} - {dan} 1-0\n{cy} - {ben} 0-1")
        hands.submit("Record these games")
        one, two, disputed = hands.boards()[:3]
        assert (one.players, one.result) == ((ann, dan), book.note(one, "1-0"))
        assert (two.players, two.result) == ((cy, ben), book.note(two, "0-1"))

        # 09:20 Two children report different results. The director decides, and the history says who entered it.
        phone = self.laptop.scan(hands, disputed)
        phone.click(re.compile("1–0"))
        phone.submit("Report result")
        phone.click("That is not right")
        phone.click(re.compile("0–1"))
        phone.submit("Report result")
        phone.page.close()
        hands.sees("reports differ")
        hands.click("0–1", hands.board(disputed.number))
        hands.shows(disputed.number, book.note(disputed, "0-1"))
        hands.submit("History")
        entered = re.compile(f"{disputed.white} 0–1 {disputed.black}.*?Dana", re.DOTALL)
        expect(page.locator("main")).to_contain_text(entered)

        # 10:00 The youngest finish early, and go on at their own pace.
        hands.finish_round(book, *["Infants"] * 5, "Primary")
        hands.submit("Pair round 2")
        hands.submit("Publish round 2")
        hands.sees("Round 2 of 3")
        hands.go("Open")
        hands.sees("Round 1 of 3")

    def later_rounds(self):
        hands, book = self.hands, self.book
        # 11:30 A child has left unannounced.
        hands.go("Middle")
        hands.click("No-show")
        hands.click(LEAVER)
        hands.submit("Forfeit")
        board = hands.board_of(LEAVER)
        assert board.result == book.note(board, board.forfeited_by(LEAVER))
        hands.finish_round(book, "Primary", "Middle", "Open")
        hands.submit(re.compile("^Pair the 3 sections"))
        expect(self.page.get_by_role("radiogroup", name=LEAVER)).to_contain_text("Did not come for round 1")
        hands.submit("Pair")
        hands.submit("Publish all 3 sections")

        # 12:00 A parent refuses publication.
        hands.open_player("Open", MASKED)
        hands.click(re.compile("privacy"))
        hands.write("2012-03-04", "Date or year of birth")
        hands.click(re.compile("Hide"))
        hands.submit("Save")
        public = self.public_link()
        parent = self.laptop.phone(public)
        for table in ("pairings", "standings", "crosstable"):
            parent.page.goto(f"{public}open/{table}")
            expect(parent.page.locator("main")).to_contain_text(shortened(NAMES[11]))
            assert not re.search(rf"{MASKED}|\b2012\b", parent.page.content())
        parent.page.close()

        hands.finish_round(book, *SWISS[::-1])
        hands.submit(re.compile("^Pair the 2 sections"))
        hands.submit("Publish all 2 sections")
        hands.finish_round(book, "Open", "Middle")
        met = [(number, set(names)) for number, *names in book.games]
        assert [number for number, names in met if LEAVER in names] == [1]
        assert set(SIBLINGS) not in [names for _number, names in met]
        early = [names for number, names in met if number < 3 and names <= set(SHOWN[:40])]
        assert [len({SCHOOL_OF[name] for name in names}) for names in early] == [2] * 40

    def trophies(self):
        """14:30 For children, for a grade and for each school's best four."""
        hands, page, book = self.hands, self.page, self.book
        placed = {section: book.check(hands, section) for section in reversed(SECTIONS)}
        played = [name for name in SHOWN if name != LEAVER]  # Who withdrew before playing takes no place.
        assert sorted(name for names in placed.values() for name in names) == sorted(played)
        hands.sees(re.compile("Ahead of .* on "))
        hands.submit("Schools")
        scores = {school: [book.points[n] for n in SHOWN[:40] if SCHOOL_OF[n] == school] for school in SCHOOLS}
        totals = {school: sum(sorted(points)[-4:]) for school, points in scores.items()}
        schools = [row["name"] for row in hands.table("school-standings")]
        assert [totals[school] for school in schools] == sorted(totals.values(), reverse=True)
        expect(page.locator("#table tbody tr")).to_contain_text(schools)
        hands.open_settings("Open", "Prizes")
        hands.set({"Prizes, a list a line": "3 trophies\nGrade 9: 2 trophies\nSchools: trophy"})
        expect(page.locator("#winners tbody tr")).to_contain_text([*placed["Open"][:5], schools[0]])


def test_the_day(computer):
    day = Scholastic(computer("laptop").start())
    day.the_week_before()
    day.before_round_one()
    day.round_one()
    day.later_rounds()
    day.trophies()
