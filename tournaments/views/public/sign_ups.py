"""An event's public sign-up form."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from crosstable import Refusal
from tournaments.access.private_links import link_path
from tournaments.actions import sign_ups
from tournaments.actions.journal import Author, Repeated
from tournaments.domain.sign_ups.places import SignUpPlaces, open_sections, why_closed
from tournaments.forms.sign_ups import SignUpForm
from tournaments.models import Event, SignUp
from tournaments.server.client_address import client_address
from tournaments.views.common.rendering import post_data
from tournaments.views.public import rate_limits
from tournaments.views.public.access import public_event


def _form_key(event: Event, form: SignUpForm) -> str:
    """Return the idempotency key of a submission: a hash of the page load and the player's details.

    The byes are left out, since their choices shrink as rounds are played. Nothing else may lead to
    an earlier sign-up: a stranger who typed its name would learn of it, and get its link.
    """
    once = form.cleaned_data["once"]
    if not once:
        return ""
    typed = sorted((name, value) for name, value in form.details.items() if value)
    message = f"{event.id} {once} {form.values['section']} {typed}"
    return salted_hmac("roundkeeper.sign_up", message).hexdigest()[:32]


def _save(request: HttpRequest, event: Event, form: SignUpForm) -> SignUp:
    """Save the sign-up, or return the earlier one if the same form was sent twice.

    Going back to type another child's name makes another sign-up.
    """
    rate_limits.count(rate_limits.SIGN_UPS_BY_ADDRESS, client_address(request))
    by = Author(name=_("A player"))
    byes = form.values.get("byes", ())
    try:
        first_time = by._replace(once=_form_key(event, form))
        return sign_ups.sign_up(event, first_time, form.values["section"], form.details, byes)
    except Repeated as repeat:
        earlier = event.sign_ups.filter(pk=repeat.change.entries, link_salt="").first()
    if earlier is None:
        raise Refusal(_("This form has been sent before. Reload the page to sign up again."))
    if earlier.status == SignUp.Status.PENDING and not set(byes) <= set(earlier.byes):
        sign_ups.ask_for_byes(earlier, by, byes)
    return earlier


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest, club: str, event: str) -> HttpResponse:
    shown = public_event(request, club, event)
    if not (shown.sign_up or shown.sign_ups.exists()):
        raise Http404
    status = 422 if request.method == "POST" else 200
    closed = why_closed(shown)
    form = None
    if not closed:
        form = SignUpForm(post_data(request), sections=open_sections(shown))
    if form and form.is_valid():
        try:
            return redirect(link_path(_save(request, shown, form)))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = rate_limits.status_for(refusal)
    context = {
        "event": shown,
        "form": form,
        "closed": closed,
        "places": SignUpPlaces.of(shown),
        "still": True,
    }
    response = render(request, "sign_ups/form.html", context, status=status)
    if shown.visibility != Event.Visibility.PUBLIC:
        response["X-Robots-Tag"] = "noindex"
    return response
