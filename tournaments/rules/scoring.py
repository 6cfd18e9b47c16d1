"""The one rule for the points that a director may set."""

from fractions import Fraction

from django.utils.translation import gettext as _


def why_scoring_is_invalid(win: Fraction, draw: Fraction, loss: Fraction) -> str:
    """Return an error message, or "" if these points are valid."""
    if win >= draw >= loss and win > loss:
        return ""
    return _("A win must be worth more than a loss, with a draw between the two.")
