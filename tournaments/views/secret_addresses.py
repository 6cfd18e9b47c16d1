"""Renewing an unlisted event's address."""

from django.http import HttpResponse

from tournaments.actions.secret_addresses import renew_address
from tournaments.forms.base import Form
from tournaments.models import Event
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs
from tournaments.views.common.rendering import form_dialog, post_data


@directs("GET", "POST")
def renew(request: DirectorRequest, event: Event) -> HttpResponse:
    """Renew the address after a confirmation, since it affects every phone in the hall."""

    def act(form: Form) -> HttpResponse:
        return replies.success(request, renew_address(event, author(request)))

    return form_dialog(request, Form(post_data(request)), act, "secret_addresses/renew.html", event=event)
