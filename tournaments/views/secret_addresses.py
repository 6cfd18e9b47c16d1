"""Renewing an unlisted event's address."""

from django.http import HttpResponse

from tournaments.actions.secret_addresses import renew_address
from tournaments.forms.base import Form
from tournaments.models import Event
from tournaments.views import replies
from tournaments.views.access import Request, author, directs
from tournaments.views.pages import form_dialog, posted


@directs("GET", "POST")
def renew(request: Request, event: Event) -> HttpResponse:
    """It asks first, because every phone in the hall is affected."""

    def act(form: Form) -> HttpResponse:
        return replies.done(request, renew_address(event, author(request)))

    return form_dialog(request, Form(posted(request)), act, "settings/renew_address.html", event=event)
