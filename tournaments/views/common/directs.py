"""Fetching and authorising in one step, for the director's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import resolve_url
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from crosstable import Refusal
from tournaments.access import roles
from tournaments.actions.journal import Author, Repeated
from tournaments.models import Account, Change, Club, Entry, Event, Section, Staff
from tournaments.models.prepared import prepared
from tournaments.models.reading import consistent_read
from tournaments.server import time_zones
from tournaments.snapshot import Snapshot, load_snapshot
from tournaments.snapshot.helper_view import helper_view
from tournaments.views.common import replies

View = Callable[..., HttpResponseBase]


class DirectorRequest(HttpRequest):
    """A request that has passed the middleware and `directs`."""

    htmx: HtmxDetails
    user: Account
    helping: bool  # As a helper of the club that the address names. Templates hide what a helper cannot use.


def _of_staff(things: QuerySet[Any], to_club: str, account: int, club: str) -> QuerySet[Any]:
    own = things.filter(**{f"{to_club}slug": club, f"{to_club}staff__account": account})
    return cast("QuerySet[Any]", own.annotate(role=F(f"{to_club}staff__role")))


@prepared
def _club(account: int, club: str) -> QuerySet[Club]:
    return _of_staff(Club.objects.all(), "", account, club)


@prepared
def _event(account: int, club: str, event: str) -> QuerySet[Event]:
    return _of_staff(Event.objects.select_related("club").filter(slug=event), "club__", account, club)


@prepared
def _section(account: int, club: str, event: str, section: str) -> QuerySet[Section]:
    sections = Section.objects.filter(slug=section, event__slug=event, event__removed=False)
    return _of_staff(sections.select_related("event__club"), "event__club__", account, club)


@prepared
def _entry(account: int, club: str, event: str, entry: str) -> QuerySet[Entry]:
    """By its id alone within the event, so that a link still works after a move to another section."""
    entries = Entry.objects.filter(pk=entry, section__event__slug=event, section__event__removed=False)
    return _of_staff(entries.select_related("member", "section__event__club"), "section__event__club__", account, club)


def _subject(account: Account, slugs: dict[str, Any]) -> list[Any]:
    """The most specific thing that the address names, with the account's `role`. Another club's things do not exist."""
    club, event, section, entry = (slugs.pop(key, None) for key in ("club", "event", "section", "entry"))
    if not club:
        return []
    if entry:
        found = _entry(account.id, club, event, entry)
    elif section:
        found = _section(account.id, club, event, section)
    else:
        found = _event(account.id, club, event) if event else _club(account.id, club)
    if not found:
        raise Http404
    return found


def _club_of(subject: Club | Event | Section | Entry) -> Club:
    if isinstance(subject, Entry):
        subject = subject.section
    if isinstance(subject, Section):
        subject = subject.event
    return subject.club if isinstance(subject, Event) else subject


def role_in(club_id: str, account: Account) -> str:
    return Staff.objects.filter(club=club_id, account=account).values_list("role", flat=True).first() or ""


def _check_role(request: DirectorRequest, role: str) -> None:
    route = request.resolver_match and request.resolver_match.url_name
    request.helping = role == Staff.Role.HELPER
    if not roles.may(role, route or "", request.method or ""):
        helper, director = _("A helper enters results and checks players in."), _("This is for the club's owners.")
        raise PermissionDenied(helper if request.helping else director)


def _hide_draft(request: DirectorRequest, subject: object, number: int | None) -> None:
    """For a helper, no page about a round exists while it is a draft."""
    if request.helping and number and isinstance(subject, Section) and number > load_snapshot(subject).published:
        raise Http404


def as_seen(request: DirectorRequest, whole: Snapshot) -> Snapshot:
    """Whatever a page that is open to helpers shows of a section, it takes from here."""
    return helper_view(whole) if request.helping else whole


def _sign_in_first(request: DirectorRequest) -> HttpResponse:
    if request.htmx:
        return HttpResponseClientRedirect(resolve_url("sign_in"))
    return redirect_to_login(request.get_full_path() if request.method == "GET" else resolve_url("events"))


def _refuse_repeat(request: DirectorRequest) -> None:
    """Before any validation, which would otherwise complain of the form's own first success."""
    if request.method == "POST" and (once := author(request).once):
        earlier = Change.objects.filter(uuid=once, club__staff__account=request.user).defer("payload").first()
        if earlier:
            raise Repeated(earlier)


def directs(*methods: str) -> Callable[[View], View]:
    """For staff, as far as `access/roles.py` lets them. The view gets the thing that the slugs name.

    A refusal that the view does not handle itself becomes a message on the page that the request came from.
    A GET sees the database in one state, whatever is saved meanwhile.
    """
    allowed = {*methods, "HEAD"} if "GET" in methods else set(methods)

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(incoming: HttpRequest, **arguments: Any) -> HttpResponseBase:
            request = cast(DirectorRequest, incoming)
            if not incoming.user.is_authenticated:
                return _sign_in_first(request)
            if request.method == "POST":
                return answer(request, arguments)
            with consistent_read():
                return answer(request, arguments)

        def answer(request: DirectorRequest, arguments: dict[str, Any]) -> HttpResponseBase:
            subject = _subject(request.user, arguments)
            if request.method not in allowed:
                return HttpResponseNotAllowed(sorted(allowed))
            request.helping = False
            if subject:
                time_zones.activate(_club_of(subject[0]))
                _check_role(request, subject[0].role)
                _hide_draft(request, subject[0], arguments.get("number"))
            try:
                _refuse_repeat(request)
                response = view(request, *subject, **arguments)
            except Repeated as repeat:
                response = replies.repeated(request, repeat.change)
            except Refusal as refusal:
                response = replies.refused(request, refusal)
            add_never_cache_headers(response)
            return response

        return guarded

    return decorate


def is_staff_of(request: HttpRequest, club: Club) -> bool:
    return request.user.is_authenticated and club.staff.filter(account=request.user.pk).exists()


def whole_number(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 19 else None


def form_key(text: str) -> str:
    return text if len(text) == 32 and text.isascii() and text.isalnum() else ""


def desk_of(request: HttpRequest) -> str:
    """Tells this browser from the others. Each has a CSRF secret of its own, which lasts until the next sign-in."""
    if "CSRF_COOKIE" not in request.META:
        get_token(request)
    return salted_hmac("desk", request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()[:12]


def author(request: DirectorRequest) -> Author:
    """With the two hidden fields that a form may carry: the revision that it showed, and its own key."""
    since, once = whole_number(request.POST.get("since")), form_key(request.POST.get("once", ""))
    return Author(request.user, since=since, once=once, desk=desk_of(request))
