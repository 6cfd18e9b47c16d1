"""Leaving traces of Zoe Quill, and looking for them."""

from django.apps import apps
from django.db import transaction

from tournaments.actions import sign_ups
from tournaments.actions.journal import Author
from tournaments.actions.players import entries
from tournaments.domain.club import ledger
from tournaments.exchange.archive import archive_of, read_archive, write_archive
from tournaments.people.entrant import Entrant
from tournaments.snapshot import clear_snapshot_cache

ZOE = {"email": "zq@example.org", "phone": "555 0199 77", "birth": "1987-06-05", "fide_id": "T99112233"}
SECRETS = ["zoe", "zoë", "quill", "qwill", "riverside", "wheelchair", *ZOE.values()]


def secrets_in(text, secrets=SECRETS):
    folded = text.casefold()
    return [secret for secret in secrets if secret.casefold() in folded]


def database():
    return repr([list(model._base_manager.values()) for model in apps.get_app_config("tournaments").get_models()])


def left():
    return secrets_in(database())


def zoe(name="Zoe Quill", rating=1500):
    return Entrant(name, rating, "Riverside", **ZOE)


def archive(day):
    return read_archive(write_archive(archive_of(day.event)))


def open_event(life, players=(), **values):
    day = life.event(players, planned_rounds=5)
    day.set_event(sign_up=True, **values)
    return day


def sign_up(day, name, **details):
    return sign_ups.sign_up(day.event, Author(name="A player"), day.section_id, {"name": name, **details})


def enter_and_undo(day, *entrants):
    """Returns the members that this leaves behind."""
    added = entries.add_entries(day.section, day.by, entrants)
    day.undo()
    return [entry.member for entry in added]


def elsewhere(act):
    """As if on another site, which began as a copy of this one. Afterwards this one knows nothing of it."""
    with transaction.atomic():
        result = act()
        transaction.set_rollback(True)
    clear_snapshot_cache()
    ledger.forget()
    return result
