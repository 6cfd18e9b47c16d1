#!/usr/bin/env python3
"""Run Roundkeeper from a checkout. With the standard library alone, it first installs whatever is missing."""

import hashlib
import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "roundkeeper-stamp"


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def install(extra: str) -> None:
    """Make `.venv` and install into it, unless the stamp says that this was done for the same needs."""
    needs = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT} {sys.version_info[:2]}".encode()
    digest = hashlib.sha256(needs).hexdigest()
    stamp = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if stamp[:1] == [digest] and (not extra or extra in stamp):
        return
    say(f"Installing what Roundkeeper needs into {VENV}. This takes a minute and needs the internet, once.")
    try:
        if stamp[:1] != [digest] and Path(sys.prefix).resolve() != VENV:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
        if subprocess.run([*pip, "--version"], capture_output=True).returncode:
            subprocess.run([str(PYTHON), "-m", "ensurepip"], check=True, stdout=sys.stderr)
        target = f".[{extra}]" if extra else "."
        subprocess.run([*pip, "install", "--quiet", "--editable", target], cwd=ROOT, check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"The installation failed: {error}\n"
            "Check the internet connection and run the command again. Debian and Ubuntu also need python3-venv."
        )
    STAMP.write_text(f"{digest} {extra}")  # Last, so that an interrupted installation is done again.


def is_provided(extra: str) -> bool:
    """Whether someone's own environment, such as one made by uv, already has what this command needs."""
    in_own_venv = Path(sys.prefix).resolve() == VENV and STAMP.exists()
    modules = ["django_htmx", "uvicorn", *(["pytest_django", "xdist"] if extra else [])]
    return sys.prefix != sys.base_prefix and not in_own_venv and all(map(importlib.util.find_spec, modules))


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is also what an older Python runs)
        sys.exit("Roundkeeper needs Python 3.11 or later.")
    extra = "test" if sys.argv[1:2] == ["test"] else ""
    if not is_provided(extra):
        install(extra)
        if Path(sys.prefix).resolve() != VENV:
            command = [str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]]
            if os.name == "nt":  # Windows has no real exec.
                sys.exit(subprocess.call(command))
            os.execv(PYTHON, command)

    from tournaments.cli import main as run

    run()


if __name__ == "__main__":
    main()
