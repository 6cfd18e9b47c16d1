"""Reading a request's body within a size and a time."""

import asyncio
from typing import IO, NamedTuple

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from tournaments.server.front.messages import Receive, Request, Response

_CLOSE = (b"connection", b"close")  # The rest of the body is never read.


class BodyLimit(NamedTuple):
    size: int  # In bytes.
    seconds: float


SMALL = BodyLimit(64 * 1024, 20)  # For anyone who has not logged in.


class BodyRefused(Exception):
    def __init__(self, response: Response) -> None:
        self.response = response


class ClientLeft(Exception):
    pass


def _too_large(limit: BodyLimit) -> BodyRefused:
    if limit == SMALL:
        text = _("That is more than the %(size)s that can be sent without logging in. Nothing was saved.")
    else:
        text = _("That is more than the %(size)s that this page takes. Nothing was saved.")
    return BodyRefused(Response.plain(413, text % {"size": filesizeformat(limit.size)}, _CLOSE))


def may_be_large(request: Request) -> bool:
    """A body that comes in chunks does not say its size."""
    return bool(request.header(b"transfer-encoding")) or announced_size(request) > SMALL.size


def announced_size(request: Request) -> int:
    return int(request.header(b"content-length") or 0)  # The server has checked that it is a number.


async def read_body(request: Request, receive: Receive, limit: BodyLimit, file: IO[bytes]) -> None:
    """Write the body to the file. One that says it is too large is refused unread."""
    if announced_size(request) > limit.size:
        raise _too_large(limit)
    try:
        async with asyncio.timeout(limit.seconds):
            more = True
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ClientLeft
                file.write(message["body"])
                if file.tell() > limit.size:
                    raise _too_large(limit)
                more = message["more_body"]
    except TimeoutError:
        text = _("The form took too long to arrive, so nothing was saved. Check the connection and send it again.")
        raise BodyRefused(Response.plain(408, text, _CLOSE)) from None
    except OSError as error:
        text = _("The upload could not be stored: %(cause)s") % {"cause": error.strerror}
        raise BodyRefused(Response.plain(507, text, _CLOSE)) from None
