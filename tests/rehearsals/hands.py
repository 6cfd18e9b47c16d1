"""A director's hands. Everything done to a page goes through them, so that it can be counted."""

import re
from collections import Counter
from contextlib import contextmanager

from playwright.sync_api import expect


class Hands:
    def __init__(self, page):
        self.page = page
        self.done = Counter()

    @contextmanager
    def at_most(self, clicks=0, fields=0, keys=0):
        """A paste counts as a field, and a choice from a list as two clicks."""
        self.done.clear()
        yield
        assert self.done <= Counter(clicks=clicks, fields=fields, keys=keys)

    def scope(self):
        dialog = self.page.locator("dialog[open]")
        return dialog if dialog.count() else self.page

    def click(self, name, within=None):
        """The button, link, fold or label with that text."""
        self.done["clicks"] += 1
        place = within or self.scope()
        named = place.get_by_role("button", name=name, exact=True).or_(place.get_by_role("link", name=name, exact=True))
        # Unlike a role's name, an element's text keeps the white space around it.
        if isinstance(name, re.Pattern):
            text = re.compile(re.sub(r"^\^", r"^\\s*", name.pattern), name.flags)
        else:
            text = re.compile(rf"^\s*{re.escape(name)}\s*$")
        target = named.or_(place.locator("summary, label").filter(has_text=text)).filter(visible=True).first
        opens_dialog = target.get_attribute("data-dialog") is not None
        target.click()
        if opens_dialog:
            expect(self.page.locator("dialog[open]")).to_be_visible()

    def submit(self, name, within=None):
        """A click that loads a page."""
        with self.page.expect_navigation():
            self.click(name, within)

    def write(self, text, label=None):
        """Into the field that has the focus, or with a click into another."""
        if label:
            self.done["clicks"] += 1
            self.scope().get_by_label(label, exact=True).first.click()
            self.page.keyboard.press("Control+a")
        self.done["fields"] += 1
        expect(self.page.locator("input:focus, textarea:focus")).to_have_count(1)
        self.page.keyboard.insert_text(text)

    def choose(self, label, text):
        self.done["clicks"] += 2
        select = self.scope().get_by_label(label, exact=True)
        select.select_option(
            select.locator("option").filter(has_text=re.compile(f"^{text}")).first.get_attribute("value")
        )

    def choose_kind(self, name):
        radio = self.page.get_by_label(re.compile(rf"^\s*{name}"))
        if not radio.is_visible():
            self.click(self.page.locator("details").filter(has=radio).locator("summary").inner_text())
        self.done["clicks"] += 1
        radio.check()

    def reach(self, label):
        """A setting's field, after opening any fold that hides it."""
        field = self.page.get_by_label(label, exact=True).first
        field.wait_for(state="attached")
        for fold in field.locator("xpath=ancestor::details").all():
            if fold.get_attribute("open") is None:
                self.done["clicks"] += 1
                fold.locator("summary").first.click()
        return field

    def set(self, values):
        """Fill in settings by their labels, and save. True ticks a box."""
        for label, value in values.items():
            field = self.reach(label)
            if value is True:
                self.done["clicks"] += 1
                field.check()
            elif field.evaluate("field => field.tagName") == "SELECT":
                self.choose(label, value)
            else:
                self.write(str(value), label)
        self.submit("Save")

    def press(self, *keys):
        self.done["keys"] += len(keys)
        for key in keys:
            self.page.keyboard.press(key)

    def intercept(self, pattern, handler=lambda route: route.abort()):
        """A page that is open already may send one more request before Chromium intercepts them."""
        self.page.route(pattern, handler)
        self.page.reload()

    def board(self, number):
        return self.page.locator(f'tr[data-board="{number}"]')

    def shows(self, number, code):
        expect(self.board(number).locator(".score")).to_have_attribute("data-result", code)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()
