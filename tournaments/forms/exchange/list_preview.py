"""The fields of a list's preview. There are several for each row, so they are read directly."""

from collections import defaultdict
from typing import Any

from django.http import QueryDict

from tournaments.exchange.list_plan import Mend


def chosen_columns(data: QueryDict) -> dict[int, str]:
    """What each column is to be read as. Nothing until one has been changed, so that the reader keeps its doubts."""
    chosen = data.getlist("column")
    return dict(enumerate(chosen)) if data.get("reassigned") or chosen != data.getlist("was") else {}


def chosen_mends(data: QueryDict) -> dict[str, Mend]:
    """From `out`, which names the rows to leave out, and `name:KEY`, `rating:KEY` and `who:KEY`."""
    said: dict[str, dict[str, Any]] = defaultdict(dict)
    for key in data.getlist("out"):
        said[key]["left_out"] = True
    for name in data:
        field, _colon, key = name.partition(":")
        if key and field in ("name", "rating", "who"):
            said[key][field] = data[name]
    # What was typed about a row went with the columns as they were then.
    reread = data.getlist("column") != data.getlist("was")
    return {key: Mend(values.get("left_out", False)) if reread else Mend(**values) for key, values in said.items()}
