"""Clubs, and the first account. Accounts are no part of any history, so they are written outside the journal."""

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.actions.changing import change_club
from tournaments.actions.club.members import lock_events
from tournaments.actions.journal import Author, Values
from tournaments.history.kinds import ChangeKind
from tournaments.models import Account, Change, Club, Staff
from tournaments.text.names import free_slug

DEFAULT_SLUG = "club"
RESERVED_SLUGS = frozenset({"healthz", "manage", "static"})


def setup_token() -> str | None:
    """Return the secret in the link that `serve` prints, or None once there is an account."""
    if Account.objects.exists():
        return None
    return salted_hmac("setup", "first director", algorithm="sha256").hexdigest()[:32]


def _own_unclaimed_clubs() -> None:
    """Clubs made from the command line belong to whoever set the site up."""
    unclaimed = list(Club.objects.filter(staff=None))
    founders = Account.objects.filter(is_superuser=True)
    Staff.objects.bulk_create(
        Staff(club=club, account=account, role=Staff.Role.OWNER) for account in founders for club in unclaimed
    )


def _new_club(name: str, time_zone: str) -> Club:
    taken = RESERVED_SLUGS.union(Club.objects.values_list("slug", flat=True))
    return Club.objects.create(name=name, slug=free_slug(name, taken, DEFAULT_SLUG), time_zone=time_zone)


@transaction.atomic
def set_up(name: str, password: str, club_name: str, time_zone: str = "") -> Account:
    if Account.objects.exists():
        raise Refusal(_("This site has been set up already. Sign in instead."))
    account = Account.objects.create_superuser(name, password=password)
    made_by_a_command = Club.objects.filter(slug=DEFAULT_SLUG)  # Its printed addresses stay valid.
    if not made_by_a_command.update(name=club_name, time_zone=time_zone):
        _new_club(club_name, time_zone)
    _own_unclaimed_clubs()
    return account


@transaction.atomic
def club_at(slug: str, name: str) -> Club:
    """The club with that address, made if there is none."""
    if slug in RESERVED_SLUGS or free_slug(slug, (), "") != slug or not slug:
        raise Refusal(
            _("“%(slug)s” cannot be a club's address. Use small letters, digits and hyphens.") % {"slug": slug}
        )
    club, _made = Club.objects.get_or_create(slug=slug, defaults={"name": name})
    _own_unclaimed_clubs()
    return club


def edit_club(club: Club, by: Author, values: Values) -> Change | None:
    with change_club(club, by, ChangeKind.CLUB_EDITED) as journal:
        lock_events(club)
        journal.update(club, **values)
        journal.set_details({"fields": list(values)})
    return journal.recorded


@transaction.atomic
def add_club(owner: Account, name: str, time_zone: str = "") -> Club:
    club = _new_club(name, time_zone)
    Staff.objects.create(club=club, account=owner, role=Staff.Role.OWNER)
    return club
