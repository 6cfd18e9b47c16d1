"""Ending a command in good order, however it is told to stop."""

import ctypes
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# SIGHUP comes when the terminal is closed. Windows has SIGBREAK, for Ctrl+Break, and no SIGHUP.
_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_CONSOLE_CLOSES = (2, 5, 6)  # CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT.


@contextmanager
def on_signals(*, status: int) -> Iterator[None]:
    """A signal to stop leaves the block as `sys.exit(status)` does. One that is ignored, as under nohup, stays so."""
    before = {stop: signal.getsignal(stop) for stop in _STOPS if signal.getsignal(stop) != signal.SIG_IGN}

    def leave(*_signal: object) -> None:
        for stop in before:  # A closed terminal sends two, and the second must not cut the last backup short.
            signal.signal(stop, signal.SIG_IGN)
        sys.exit(status)

    for stop in before:
        signal.signal(stop, leave)
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)


@contextmanager
def before_console_closes(finish: Callable[[], None]) -> Iterator[None]:
    """Windows sends no signal. It calls a handler in a new thread, and ends the process on its return or after 5 s."""
    if sys.platform == "win32":

        def handle(event: int) -> bool:
            if event in _CONSOLE_CLOSES:
                finish()
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
