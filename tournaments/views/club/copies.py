"""Letting a copy count for the club in place of its original, or the other way round."""

from django.http import HttpResponse

from tournaments.actions.club.copies import count_instead
from tournaments.addresses import url_of
from tournaments.models import Event
from tournaments.views.common import replies
from tournaments.views.common.directs import DirectorRequest, author, directs


@directs("POST")
def count(request: DirectorRequest, event: Event) -> HttpResponse:
    return replies.success(request, count_instead(event, author(request)), url_of("event", event))
