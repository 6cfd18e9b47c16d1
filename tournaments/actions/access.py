"""Who may work for a club. Accounts are no part of any history, so they are written outside the journal."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crosstable import Refusal
from tournaments.models import Account, Club, Invitation, Staff

INVITATION_DAYS = 7


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def invite(club: Club, by: Account, role: str, name: str) -> str:
    """Create an invitation and return the token for its single-use link. Only the token's digest is stored."""
    now = timezone.now()
    token = secrets.token_urlsafe(24)
    Invitation.objects.filter(expires__lte=now).delete()
    expires = now + timedelta(days=INVITATION_DAYS)
    Invitation.objects.create(club=club, by=by, role=role, name=name, digest=_digest(token), expires=expires)
    return token


def invitation_for(token: str) -> Invitation | None:
    return Invitation.objects.filter(digest=_digest(token), expires__gt=timezone.now()).select_related("club").first()


def _lock(club_id: str) -> None:
    Club.objects.select_for_update(no_key=True).get(pk=club_id)


@transaction.atomic
def accept(invitation: Invitation, account: Account) -> None:
    _lock(invitation.club_id)
    if Staff.objects.filter(club=invitation.club_id, account=account).exists():
        raise Refusal(_("You work for this club already. The link still works for the person it is meant for."))
    deleted, _by_table = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise Refusal(_("Someone has just used this invitation. Ask for another."))
    Staff.objects.create(club_id=invitation.club_id, account=account, role=invitation.role)


@transaction.atomic
def join(invitation: Invitation, name: str, password: str) -> Account:
    _lock(invitation.club_id)
    if Account.objects.filter(username__iexact=Account.normalize_username(name)).exists():
        raise Refusal(
            _("There is already an account called %(name)s. Sign in, or choose another name.") % {"name": name}
        )
    account = Account.objects.create_user(name, password=password)
    accept(invitation, account)
    return account


def _post(club: Club, post_id: int) -> Staff:
    post = club.staff.filter(pk=post_id).select_related("account").first()
    if post is None:
        raise Refusal(_("That person no longer works for this club."))
    return post


def _step_down(club: Club, post: Staff) -> None:
    """Refuse to leave the club without an owner, and cancel the invitations that this person sent."""
    if not club.staff.filter(role=Staff.Role.OWNER).exclude(pk=post.pk).exists():
        raise Refusal(_("A club needs an owner. Make someone else one first."))
    club.invitations.filter(by=post.account).delete()


@transaction.atomic
def change_role(club: Club, post_id: int, role: str) -> None:
    if role not in Staff.Role.values:
        raise Refusal(_("There is no such role."))
    _lock(club.id)
    post = _post(club, post_id)
    if role != Staff.Role.OWNER:
        _step_down(club, post)
    club.staff.filter(pk=post.pk).update(role=role)


@transaction.atomic
def remove(club: Club, post_id: int) -> None:
    """An account that is left with no club goes too. The history keeps its name."""
    _lock(club.id)
    post = _post(club, post_id)
    _step_down(club, post)
    post.delete()
    Account.objects.filter(pk=post.account_id, posts=None, is_superuser=False).delete()


def account_to_reset(club: Club, owner: Account, post_id: int) -> Account:
    """Whoever resets a password can sign in with it, so it must open nothing that the owner does not own."""
    account = _post(club, post_id).account
    owned = Club.objects.filter(staff__account=owner, staff__role=Staff.Role.OWNER)
    if (account.is_superuser and not owner.is_superuser) or account.posts.exclude(club__in=owned).exists():
        text = _("%(name)s's account reaches beyond your clubs. Whoever runs this site can reset it from the console.")
        raise Refusal(text % {"name": account.username})
    return account
