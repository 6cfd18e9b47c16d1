"""Reading a request's body within a size and a time."""

import asyncio
from typing import IO, NamedTuple

from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from tournaments.server.front.messages import Receive, Request, Response

_CLOSE = (b"connection", b"close")  # The rest of the body is never read.


class BodyLimit(NamedTuple):
    size: int  # In bytes, as users are told it.
    seconds: float
    slack: int = 0  # For the form around a file of that size.


SMALL = BodyLimit(64 * 1024, 20)  # For anyone who has not logged in.


class BodyRefused(Exception):
    def __init__(self, status: int, explanation: str) -> None:
        page = render_to_string("error.html", {"heading": _("Nothing was saved"), "explanation": explanation})
        self.response = Response.of_text(status, page, _CLOSE, media_type=b"text/html")


class ClientLeft(Exception):
    pass


def _too_large(limit: BodyLimit) -> BodyRefused:
    if limit == SMALL:
        text = _("That is more than the %(size)s that can be sent without logging in.")
    else:
        text = _("That is more than the %(size)s that this page takes.")
    return BodyRefused(413, text % {"size": filesizeformat(limit.size)})


def may_be_large(request: Request) -> bool:
    """A body that comes in chunks does not say its size."""
    return bool(request.header(b"transfer-encoding")) or announced_size(request) > SMALL.size


def announced_size(request: Request) -> int:
    return int(request.header(b"content-length") or 0)  # The server has checked that it is a number.


async def read_body(request: Request, receive: Receive, limit: BodyLimit, file: IO[bytes]) -> None:
    """Write the body to the file. One that says it is too large is refused unread."""
    if announced_size(request) > limit.size + limit.slack:
        raise _too_large(limit)
    try:
        async with asyncio.timeout(limit.seconds):
            more = True
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ClientLeft
                file.write(message["body"])
                if file.tell() > limit.size + limit.slack:
                    raise _too_large(limit)
                more = message["more_body"]
    except TimeoutError:
        text = _("The form took too long to arrive. Check the connection and send it again.")
        raise BodyRefused(408, text) from None
    except OSError as error:
        text = _("The upload could not be stored: %(cause)s") % {"cause": error.strerror}
        raise BodyRefused(507, text) from None
