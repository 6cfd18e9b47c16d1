import re

from tests.tournaments.public.reading import event_url, text
from tournaments.people.entrant import Entrant


def slides(client, day, **query):
    return re.findall(r'<section data-of="([^"]+)"', client.get(event_url(day, "hall", **query)).text)


def test_the_screen_shows_what_has_something_to_say(make, client):
    day = make(4)
    day.pair()
    assert slides(client, day) == ["open pairings-by-name"]
    day.wins("Ann")
    assert slides(client, day) == ["open pairings-by-name", "open pairings", "open standings"]
    day.finish()
    assert slides(client, day) == ["open pairings", "open standings"]


def test_the_address_chooses_sections_and_tables(make, client):
    day = make([Entrant(name, section="Open" if name < "E" else "Juniors") for name in "ABCDEF"])
    day.play(1)
    assert slides(client, day, sections="juniors") == ["juniors standings"]
    assert slides(client, day, sections="open", show="names") == ["open pairings-by-name"]
    assert slides(client, day, sections="nonsense", show="nonsense") == slides(client, day)


def test_there_is_a_qr_code_only_if_phones_can_follow_it(make, client, settings):
    day = make(4)
    assert "<img" not in client.get(event_url(day, "hall")).text
    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    page = client.get(event_url(day, "hall"))
    assert '<img src="data:image/png' in page.text
    assert f"192.168.1.20:8000{day.url('public_section')}" in text(page)
