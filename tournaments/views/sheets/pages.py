"""The pages that stand in for a PDF."""

import hashlib
from base64 import b64encode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from fontTools.unicodedata import script, script_name

from tournaments.server.middleware import POLICY
from tournaments.sheets.document import Document
from tournaments.sheets.orders import Drawable
from tournaments.sheets.press import Job


def _again(request: HttpRequest, **more: object) -> str:
    query = request.GET.copy()
    for name, value in more.items():
        query[name] = str(value)
    return f"{request.path}?{query.urlencode()}"


def printable(request: HttpRequest, document: Document, advice: str = "") -> HttpResponse:
    """The policy admits the one block of sizes that was worked out for this document, and no other inline style."""
    context = {"document": document, "pages": document.pages, "advice": advice}
    response = render(request, "sheets/printable.html", context)
    digest = b64encode(hashlib.sha256(document.css.encode()).digest()).decode()
    response["Content-Security-Policy"] = f"{POLICY}; style-src 'self' 'sha256-{digest}'"
    return response


def progress(request: HttpRequest, order: Drawable, job: Job, revision: int) -> HttpResponse:
    again = _again(request, revision=revision)
    response = render(request, "sheets/progress.html", {"order": order, "job": job, "again": again}, status=202)
    response["Refresh"] = f"1; url={again}"
    return response


def missing_letters(request: HttpRequest, order: Drawable, job: Job, revision: int) -> HttpResponse:
    letters = set(job.missing)
    context = {
        "names": [text for text in dict.fromkeys(order.texts()) if letters.intersection(text)] or [job.missing],
        "scripts": sorted({script_name(script(letter)) for letter in letters} - {"Unknown", "Common", "Inherited"}),
        "as_page": _again(request, page=1),
        "anyway": _again(request, revision=revision, anyway=1),
    }
    return render(request, "sheets/missing_letters.html", context)
