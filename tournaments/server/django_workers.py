"""Setting Django up in a worker process."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import django
from django.conf import settings
from django.utils.module_loading import import_string


def _set_up(data_folder: str, changed_settings: dict[str, Any], then: str) -> None:
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tournaments.settings", "ROUNDKEEPER_DATA": data_folder}
    for name, value in changed_settings.items():
        setattr(settings, name, value)
    django.setup()
    if then:
        import_string(then)()


def django_as_here(then: str = "") -> Callable[[], None]:
    """A worker's `set_up`, which gives it this process's database and addresses. `serve --lan` changes the latter.

    `then` names a function to call afterwards. It is a dotted path, since its module may need Django to be set up.
    """
    changed = {name: getattr(settings, name) for name in ("DATABASES", "ALLOWED_HOSTS", "PUBLIC_URL")}
    return partial(_set_up, str(settings.DATA_FOLDER), changed, then)
