"""Mail, where `EMAIL_URL` names a server. Nothing depends on it."""

import logging

from django.conf import settings
from django.core.mail import send_mail

log = logging.getLogger(__name__)


def is_set_up() -> bool:
    """A mail carries a link, so the site must know its own address too."""
    return bool(settings.SENDS_MAIL and settings.PUBLIC_URL)


def send(to: str, subject: str, text: str) -> bool:
    try:
        send_mail(" ".join(subject.split()), text, None, [to])
    except (OSError, ValueError) as error:
        log.error("A mail could not be sent: %s", type(error).__name__)
        return False
    return True
