"""The public tie-break calculator."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

import tiebreaks
from tournaments.forms.calculator import CalculatorForm
from tournaments.views.public.live import BuiltPage, serve
from tournaments.views.public.working import Figure, Step


def _figures(form: CalculatorForm) -> list[Figure]:
    """The lines keep the numbers that they were typed under, even if one between was left empty."""
    names = [_("Opponent %(number)s") % {"number": number} for number in form.opponents]
    return [
        Figure(
            name=tiebreak.name,
            sentence=tiebreak.sentence,
            text=tiebreak.format(working.value),
            steps=[
                Step(None, name, line.note, line.text, line.cut)
                for name, line in zip(names, working.lines, strict=True)
            ],
            summary=working.summary,
        )
        for tiebreak, working in tiebreaks.calculate(list(form.opponents.values()))
    ]


@require_safe
def calculator(request: HttpRequest) -> HttpResponseBase:
    form = CalculatorForm(request.GET if "score1" in request.GET else None)
    context = {"form": form, "figures": _figures(form) if form.is_valid() else [], "still": True}
    return serve(request, 0, None, lambda: BuiltPage("public/calculator.html", context))
