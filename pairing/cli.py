"""`python -m pairing`: the command line that pairing engines have in common."""

import errno
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from enum import IntEnum
from pathlib import Path
from typing import NoReturn

from crosstable import Crosstable, Outcome, Refusal, TooLarge
from crosstable.decoding import decode
from crosstable.i18n import gettext as _
from crosstable.trf import Report, read, write
from crosstable.trf.console import add_encoding_option
from crosstable.trf.files import MAX_BYTES, MAX_MEGABYTES
from pairing.berger import cycle_length
from pairing.checker import check_round, lines
from pairing.declared import declaration, declared
from pairing.listings import checklist_text, difference_text, pairing_text
from pairing.protocol import StructureKind
from pairing.renumbering import in_pairing_order
from pairing.results import NoLegalPairing
from pairing.systems import SYSTEMS, pair

STANDARD_OUTPUT = "-"
RULES_IN_FORCE = date(2026, 2, 1)


class Exit(IntEnum):
    SUCCESS = 0
    NO_LEGAL_PAIRING = DIFFERENCE = 1
    UNEXPECTED = 2
    INVALID = 3
    TOO_LARGE = 4
    FILE_ACCESS = 5


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The library would exit with 2, which among engines means a fault of their own."""
        raise Refusal(f"{message}\n{self.format_usage().strip()}")


def main(arguments: Sequence[str]) -> int:
    try:
        return _run(_parser().parse_args(arguments))
    except NoLegalPairing as impasse:
        return _fail(Exit.NO_LEGAL_PAIRING, str(impasse))
    except Refusal as refusal:
        return _fail(Exit.TOO_LARGE if isinstance(refusal, TooLarge) else Exit.INVALID, str(refusal))
    except OSError as error:
        facts = {"file": error.filename or _("the output"), "cause": error.strerror}
        return _fail(Exit.FILE_ACCESS, _("Cannot use %(file)s: %(cause)s.") % facts)
    except Exception as error:  # Python's own status, 1, would tell the caller that no legal pairing exists.
        return _fail(
            Exit.UNEXPECTED, _("Unexpected error, which is a fault in this program: %(error)r") % {"error": error}
        )


def _parser() -> ArgumentParser:
    parser = _Parser(prog="python -m pairing", description=_("Pair, check or invent a tournament."), allow_abbrev=False)
    systems = parser.add_mutually_exclusive_group()
    for key, system in SYSTEMS.items():
        systems.add_argument(f"--{key}", dest="system", action="store_const", const=key, help=_(system.name))
    parser.add_argument("file", nargs="?", help=_("a tournament report file (TRF)"))
    tasks = parser.add_mutually_exclusive_group()
    tasks.add_argument("-p", nargs="?", const=STANDARD_OUTPUT, metavar="OUT", help=_("pair the next round"))
    tasks.add_argument("-c", nargs="?", const=0, type=int, metavar="ROUND", help=_("check every round, or one"))
    tasks.add_argument("-g", nargs="?", const="", metavar="CONFIG", help=_("generate a tournament"))
    parser.add_argument("-o", metavar="OUT", help=_("where -g writes"))
    parser.add_argument("-s", type=int, metavar="SEED", help=_("the seed for -g"))
    parser.add_argument("-l", nargs="?", const="", metavar="OUT", help=_("also write the arbiter's checklist"))
    add_encoding_option(parser)
    parser.add_argument("-r", action="store_true", help=_("print the version"))
    return parser


def _run(options: Namespace) -> Exit:
    if options.r:
        _write(STANDARD_OUTPUT, _version() + "\n")
    if options.g is not None:
        _generate(options)
    elif options.o is not None or options.s is not None:
        raise Refusal(_("-o and -s go with -g. To write a pairing to a file, put its name after -p."))
    elif options.file and options.p is not None:
        _pair(options, _read(options))
    elif options.file and options.c is not None:
        return _check(options, _read(options))
    elif options.file or not options.r:
        _parser().error(_("Give a file and then -p or -c, or give -g."))
    return Exit.SUCCESS


def _is_round_robin(system: str) -> bool:
    return SYSTEMS[system].structure is StructureKind.ROUND_ROBIN


def _system(options: Namespace, own: str = "dutch") -> str:
    """The one asked for, or else the file's own."""
    system = str(options.system or own)
    if _is_round_robin(system) and options.l is not None:
        raise Refusal(_("A round robin has no checklist, as scores and colours do not affect its order. Leave out -l."))
    return system


def _task(options: Namespace, report: Report) -> tuple[str, Crosstable, dict[int, int]]:
    """The system, the table with the file's settings for it, and the file's number for each player."""
    own, settings = declared(report)
    table, numbers = in_pairing_order(report)
    if settings.declared():
        table = replace(table, rules=replace(table.rules, options=settings))
    system = _system(options, own)
    if table.teams and not (SYSTEMS[system].teams or _is_round_robin(system)):
        raise Refusal(_("This is a team event. Use --team, or --berger for a round robin."))
    return system, table, numbers


def _cycles(table: Crosstable) -> int:
    return table.rounds // cycle_length(len(table.players))


def _pair(options: Namespace, report: Report) -> None:
    system, table, numbers = _task(options, report)
    if not report.rounds_declared:
        raise Refusal(_("The file does not say how many rounds there are. Add a line such as “142 9” or “XXR 9”."))
    if not _is_round_robin(system) and any(c.outcome is Outcome.PENDING for p in table.players for c in p.cells):
        print(_("Some games have no result. They were taken as draws (C.04.2, 3.1)."), file=sys.stderr)
    if options.l is not None:  # First, because it is most wanted when no pairing is possible.
        _write(_checklist_file(options), checklist_text(table, numbers, system), sparing=options.file)
    _write(options.p, pairing_text(lines(pair(table, system, explain=False)), numbers), sparing=options.file)


def _check(options: Namespace, report: Report) -> Exit:
    system, table, numbers = _task(options, report)
    if not 0 <= options.c <= table.rounds_paired:
        raise Refusal(_("Round %(round)s has not been paired in this file.") % {"round": options.c})
    rounds = [options.c] if options.c else range(1, table.rounds_paired + 1)
    if options.l is not None:
        checklists = "\n".join(checklist_text(table.after(number - 1), numbers, system) for number in rounds)
        _write(_checklist_file(options), checklists, sparing=options.file)
    name = os.fsencode(Path(options.file).stem).decode(errors="replace")  # Whole, even in an ASCII locale.
    differing = 0
    for number in rounds:
        try:
            remarks = difference_text(check_round(table, number, system), numbers)
        except NoLegalPairing as impasse:
            remarks = f"  {impasse}\n"
        differing += bool(remarks)
        _write(STANDARD_OUTPUT, f"{name}: Round #{number}\n{remarks}")
    summary = _("Rounds checked: %(checked)s. Rounds that differ: %(differing)s.")
    print(summary % {"checked": len(rounds), "differing": differing}, file=sys.stderr)
    if differing and system == "dutch" and ("2017" in report.system or (report.start or date.max) < RULES_IN_FORCE):
        print(_("This event was paired under earlier rules, so a difference need not be a mistake."), file=sys.stderr)
    return Exit.DIFFERENCE if differing else Exit.SUCCESS


def _generate(options: Namespace) -> None:
    # Imported here, because pairing and checking are timed as whole processes.
    from secrets import randbelow

    from pairing.generator import generate, read_config

    if options.file:
        raise Refusal(
            _("-g reads no tournament. Put the name of a configuration file after -g, and the output after -o.")
        )
    system = _system(options)
    if SYSTEMS[system].teams:
        raise Refusal(_("-g generates only individual events."))
    checklist_file = "" if options.l is None else _checklist_file(options)
    seed = randbelow(2**32) if options.s is None else options.s
    data = _contents(options.g) if options.g else b""
    config, encoding = decode(data, options.encoding)
    for note in encoding.notes:
        print(note, file=sys.stderr)
    table = generate(read_config(config), seed, system)
    code = "FIDE_DOUBLEROUNDROBIN" if table.round_robin and _cycles(table) == 2 else SYSTEMS[system].report_code
    comments = declaration(system, table.rules.options, code)
    report = Report(table=table, name=f"Generated from seed {seed}", system=code, comments=comments)
    _write(options.o or STANDARD_OUTPUT, write(report), sparing=options.g)
    if checklist_file:
        numbers = {player.number: player.number for player in table.players}
        checklists = (checklist_text(table.after(done), numbers, system) for done in range(table.rounds))
        _write(checklist_file, "\n".join(checklists), sparing=options.g)


def _checklist_file(options: Namespace) -> str:
    beside = options.file or options.o
    name = str(options.l or (Path(beside).with_suffix(".list") if beside else STANDARD_OUTPUT))
    if name != STANDARD_OUTPUT and (other := options.p or options.o) and Path(name).resolve() == Path(other).resolve():
        raise Refusal(_("%(file)s would hold two outputs. Name another file after -l.") % {"file": name})
    return name


def _read(options: Namespace) -> Report:
    report = read(_contents(options.file), encoding=options.encoding, teams=True)
    for warning in report.warnings:
        print(warning, file=sys.stderr)
    return report


def _contents(name: str) -> bytes:
    with Path(name).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise TooLarge(_("%(file)s is larger than %(limit)s MB.") % {"file": name, "limit": MAX_MEGABYTES})
    return data


def _write(name: str, text: str, *, sparing: str = "") -> None:
    data = text.encode(errors="replace")
    if name == STANDARD_OUTPUT:
        if sys.stdout is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    elif sparing and Path(name).exists() and Path(name).samefile(sparing):
        raise Refusal(_("%(file)s is the input and would be overwritten. Name another output file.") % {"file": name})
    else:
        Path(name).write_bytes(data)


def _version() -> str:
    from importlib import metadata

    try:
        return f"Roundkeeper {metadata.version('roundkeeper')}"
    except metadata.PackageNotFoundError:
        return _("Roundkeeper, run from its source")


def _fail(status: Exit, message: str) -> int:
    print(message, file=sys.stderr)
    return status
