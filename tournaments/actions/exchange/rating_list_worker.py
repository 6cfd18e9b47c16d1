"""A program that loads one uploaded list, so that the server goes on answering. Its job comes on standard input."""

import json
import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.utils import translation


def main() -> None:
    """Load the list that the job names, then delete its temporary file."""
    job = json.load(sys.stdin)
    if sys.platform != "win32":
        os.nice(10)
    settings.DATABASES["default"]["NAME"] = job["database"]
    django.setup()
    from tournaments.actions.exchange.rating_lists import load

    try:
        with translation.override(job["language"]):
            load(job["list"], Path(job["path"]), encoding=job["encoding"])
    finally:
        Path(job["path"]).unlink(missing_ok=True)


if __name__ == "__main__":
    main()
