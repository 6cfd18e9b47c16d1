"""The address on a board's slip, at which its players report the result without an account."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

_ID_BYTES = 16
_SIGNATURE_BYTES = 8  # Beyond guessing over a network, and short enough for a QR code that a small slip can hold.
_TOKEN = re.compile(r"[A-Za-z0-9_-]{32}")


def _token(game_id: str) -> str:
    signature = salted_hmac("roundkeeper.report", game_id, algorithm="sha256").digest()[:_SIGNATURE_BYTES]
    return urlsafe_b64encode(bytes.fromhex(game_id) + signature).decode()


def report_path(game_id: str) -> str:
    """Return the path for reporting this game. Pairing a board anew makes a new game, and a new path."""
    return reverse("report", args=[_token(game_id)])


def game_named_by(token: str) -> str | None:
    """Return the id of the token's game, or None if its signature is not valid."""
    if not _TOKEN.fullmatch(token):
        return None
    game_id = urlsafe_b64decode(token)[:_ID_BYTES].hex()
    return game_id if constant_time_compare(token, _token(game_id)) else None
