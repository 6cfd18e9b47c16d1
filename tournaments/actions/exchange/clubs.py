"""The club that a command works for."""

from django.utils.translation import gettext as _

from tournaments.actions.club.clubs import DEFAULT_SLUG, club_at
from tournaments.models import Club


def chosen_club(slug: str | None) -> Club:
    """The one named, or else the site's only real club, or else the default. It is made if it is not there."""
    if slug is not None:
        return club_at(slug, slug)
    clubs = list(Club.objects.exclude(slug="demo")[:2])
    return clubs[0] if len(clubs) == 1 else club_at(DEFAULT_SLUG, _("Chess club"))
