"""Setting Django up in a worker process."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import django
from django.conf import settings


def _set_up(data_folder: str, changed_settings: dict[str, Any]) -> None:
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tournaments.settings", "ROUNDKEEPER_DATA": data_folder}
    for name, value in changed_settings.items():
        setattr(settings, name, value)
    django.setup()


def django_as_here() -> Callable[[], None]:
    """A worker's `set_up`, which gives it this process's database and addresses. `serve --lan` changes the latter."""
    changed = {name: getattr(settings, name) for name in ("DATABASES", "ALLOWED_HOSTS", "PUBLIC_URL")}
    return partial(_set_up, str(settings.DATA_FOLDER), changed)
