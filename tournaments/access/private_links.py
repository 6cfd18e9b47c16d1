"""Private links. Each is a row's id, signed together with that row's salt."""

import re
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from tournaments.models import Entry, Event, SignUp

_ID_BYTES, _SIGNATURE_BYTES = 16, 14
_TOKEN = re.compile(r"[A-Za-z0-9_-]{40}")


def _token(row: Entry | SignUp) -> str:
    signature = salted_hmac("roundkeeper.private_link", f"{row.id} {row.link_salt}", algorithm="sha256").digest()
    return urlsafe_base64_encode(bytes.fromhex(row.id) + signature[:_SIGNATURE_BYTES])


def link_path(row: Entry | SignUp) -> str:
    return reverse("private_link", args=[_token(row)])


class LinkOwner(NamedTuple):
    """Whom a link is for: an entry, or a sign-up that has none."""

    event: Event
    sign_up: SignUp | None = None
    entry: Entry | None = None


def _latest(entry: Entry) -> Entry:
    """Follow an entry into its re-entry, another section or a play-off."""
    later = Entry.objects.select_related("member", "section__event__club")
    seen = {entry.id}
    while True:
        successors = later.filter(Q(follows=entry) | Q(parent=entry), section__removed=False)
        following = successors.exclude(pk__in=seen).first()
        if following is None:
            return entry
        seen.add(following.id)
        entry = following


def owner_of(token: str) -> LinkOwner | None:
    """Return whom the link is for, or None if the token is not valid or has been replaced."""
    if not _TOKEN.fullmatch(token):
        return None
    id_ = urlsafe_base64_decode(token)[:_ID_BYTES].hex()
    entries = Entry.objects.select_related("member", "section__event__club")
    row: Entry | SignUp | None = entries.filter(pk=id_).first()
    if row is None:
        row = SignUp.objects.select_related("event__club").filter(pk=id_).first()
    if row is None or not constant_time_compare(token, _token(row)):
        return None
    if isinstance(row, SignUp) and row.entry_id is None:
        return LinkOwner(row.event, sign_up=row)
    entry = entries.filter(pk=row.entry_id).first() if isinstance(row, SignUp) else row
    if entry is None or entry.member.erased:
        return None
    entry = _latest(entry)
    return LinkOwner(entry.section.event, entry=entry)
