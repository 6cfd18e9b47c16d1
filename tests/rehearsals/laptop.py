"""A computer on which `serve` runs as a process of its own, on SQLite, and the browsers that reach it."""

from urllib.parse import urlsplit

from django.test import override_settings
from playwright.sync_api import expect

from benchmarks.real.installation import Installation
from benchmarks.real.postgres import free_port
from tests.browser import DESK, PHONE
from tests.rehearsals.director import Director
from tournaments.access.report_links import report_path
from tournaments.sheets import qr

PASSWORD = "correct horse battery"


class Laptop(Installation):
    def __init__(self, folder, open_page, running):
        super().__init__(folder)
        self._open_page, self._running = open_page, running

    def start(self, *arguments):
        """With a name for phones, as `--lan` would find one, that stays on this computer."""
        port = free_port()
        self.address = f"http://127.0.0.1:{port}"
        self.environment["ROUNDKEEPER_URL"] = self.address_for_phones = f"http://hall.localhost:{port}"
        self.server = self._running.enter_context(self.serving("--port", port, *arguments))
        return self

    def browse(self, link, viewport=DESK):
        page = self._open_page(self.address, viewport)
        page.context.set_default_timeout(60_000)
        page.goto(urlsplit(link)._replace(scheme="", netloc="").geturl())
        return Director(page)

    def phone(self, link):
        return self.browse(link, PHONE)

    def set_up(self):
        """The first run, from the link that the server printed."""
        hands = self.browse(self.server.printed.split()[-1])
        hands.write("Elm Street Chess Club")
        hands.write("Dana", "Your name")
        hands.write(PASSWORD, "Password")
        hands.submit("Start")
        return hands

    def sign_in(self, name):
        hands = self.browse("/manage/")
        hands.write(name)
        hands.write(PASSWORD, "Password")
        hands.submit("Sign in")
        return hands

    def invite(self, owner, name, role):
        """The new colleague, signed in with a browser of their own."""
        owner.submit("Events")
        owner.submit("Staff")
        owner.click("Invite")
        owner.write(name)
        owner.scope().get_by_label(f"{role}:").check()
        owner.click("Make the link")
        hands = self.browse(owner.scope().get_by_label("Link", exact=True).input_value())
        hands.write(PASSWORD, "Password")
        hands.submit("Join")
        return hands

    def scan(self, director, board):
        """A phone at the board's form. With no camera, the address is worked out and its code sought on the slips."""
        with override_settings(SECRET_KEY=(self.folder / "secret-key").read_text().strip()):
            path = report_path(board.game)
        slips = director.page.request.get(f"{director.section}sheets/slips.pdf?page=1&round={board.round}")
        assert qr.data_uri(self.address_for_phones + path, border=0) in slips.text()
        phone = self.phone(path)
        expect(phone.page.locator("main")).to_contain_text(board.white.split()[0])  # An event may shorten the surname.
        return phone
