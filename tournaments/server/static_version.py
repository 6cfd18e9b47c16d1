"""The hash in the address of every static file, which lets browsers keep those files for good."""

import hashlib
from importlib.util import find_spec
from pathlib import Path


def static_version(own_folder: Path) -> str:
    """One hash for all files, so that scripts and styles can refer to each other by relative paths."""
    folders = [own_folder]
    htmx = find_spec("django_htmx")
    if htmx and htmx.origin:
        folders.append(Path(htmx.origin).with_name("static"))
    digest = hashlib.sha256()
    for folder in folders:
        for file in sorted(folder.rglob("*.*")):
            digest.update(file.relative_to(folder).as_posix().encode())
            digest.update(file.read_bytes())
    return digest.hexdigest()[:10]
