"""The club that a command works for."""

from django.utils.translation import gettext as _

from tournaments.actions.club.clubs import DEFAULT_SLUG, club_at
from tournaments.models import Club


def chosen_club(slug: str | None) -> Club:
    """Return the named club, or else the site's only real one, or else the default. Creates it if need be."""
    if slug is not None:
        return club_at(slug, slug)
    clubs = list(Club.objects.exclude(slug="demo")[:2])
    if len(clubs) == 1:
        return clubs[0]
    return club_at(DEFAULT_SLUG, _("Chess club"))
