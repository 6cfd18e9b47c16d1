"""The log says what failed and where, and nothing about anybody."""

import logging
import traceback

from tournaments.server import faults

_UNKNOWN_HOST = "django.security.DisallowedHost"


def _trace(error: BaseException) -> str:
    """Without the exceptions' own texts, which quote rows and input."""
    lines: list[str] = []
    for link in reversed(faults.chain(error)):
        lines += ["Traceback (most recent call last):\n", *traceback.format_tb(link.__traceback__)]
        lines.append(f"{type(link).__module__}.{type(link).__qualname__} {faults.code(link)}".strip() + "\n")
    return "".join(lines).rstrip()


def _subject(record: logging.LogRecord) -> str:
    """A request is named by its route, since an address may hold a token or a name."""
    if record.name == _UNKNOWN_HOST:
        return "A request for an unknown host name was refused. If the name is this site's, set ROUNDKEEPER_URL."
    if request := getattr(record, "request", None):
        match = getattr(request, "resolver_match", None)
        return f"{getattr(record, 'status_code', '')} at {f'/{match.route}' if match else 'an address'}"
    if record.name.startswith("tournaments") or not record.exc_info:
        return record.getMessage()
    return "failed"


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.name}: {_subject(record)}"
        error = record.exc_info[1] if record.exc_info else None
        if error is None or record.name == _UNKNOWN_HOST:
            return line
        fault = faults.recognise(error)
        return (
            f"{line}: {fault.heading} {faults.code(faults.chain(error)[-1])}" if fault else f"{line}\n{_trace(error)}"
        )
