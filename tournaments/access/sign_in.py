"""Login throttling, and password reset links."""

import secrets

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.crypto import salted_hmac

from tournaments.models import Account, Staff

_KNOWN = "known_browser"
_YEAR = 365 * 24 * 3600


def _salt(name: str) -> str:
    return f"{_KNOWN} {' '.join(name.split()).casefold()}"


def _cookie(name: str) -> str:
    """Return the cookie's name. There is one for each account, since volunteers share a laptop."""
    return f"{_KNOWN}_{salted_hmac(_KNOWN, _salt(name)).hexdigest()[:8]}"


def remember_browser(response: HttpResponseBase, account: Account) -> None:
    flags = {"max_age": _YEAR, "path": reverse("sign_in"), "secure": settings.SESSION_COOKIE_SECURE}
    name = account.username
    response.set_signed_cookie(_cookie(name), secrets.token_hex(8), _salt(name), httponly=True, samesite="Lax", **flags)


def lockout_key(request: HttpRequest, _credentials: object = None) -> str:
    """Return the key under which django-axes counts failed logins from one IP address.

    A browser that has signed in to the account before has a count of its own, which no stranger can use up. All others
    share one, whatever names they try.
    """
    name = request.POST.get("username", "")
    return request.get_signed_cookie(_cookie(name), "anyone", _salt(name), _YEAR) or "anyone"


class _ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Account, timestamp: int) -> str:
        """Also sign the account's roles and its clubs' owners.

        A link that one club's owner made must not open a club that the account joins later, nor work
        after that owner has left.
        """
        posts = list(user.posts.order_by("id").values_list("club", "role"))
        owners = Staff.objects.filter(club__staff__account=user, role=Staff.Role.OWNER).order_by("id")
        return f"{super()._make_hash_value(user, timestamp)}{posts}{list(owners.values_list('id'))}"


reset_tokens = _ResetTokens()


def reset_path(account: Account) -> str:
    """Return the path of a password reset link. It works once, for `PASSWORD_RESET_TIMEOUT`."""
    return reverse("new_password", args=[account.pk, reset_tokens.make_token(account)])
