"""Taking an erased person's details out of the history. Nothing else ever alters an earlier change."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tournaments.domain.erasure import changes_holding, earlier_details
from tournaments.history.payload import Step, touched
from tournaments.models import Change, Member
from tournaments.people.comparison import Verdict, compare
from tournaments.people.known import known_like
from tournaments.people.names import is_same_name
from tournaments.people.person import IDS, Person
from tournaments.people.search import Query, searchable

Blanks = dict[str, dict[str, Any]]  # By row id, the value that each of its personal columns is given.

STRUCK = "–"

_FREE_TEXT = {"adjustment": ("reason",), "award": ("prize", "trophy")}  # What a director wrote about an entry.
_TABLES = ("member", "entry", "teamplayer", "signup", "event", *_FREE_TEXT)
_THEIRS_ALONE = (*IDS, "email", "phone")


@dataclass
class Erased:
    """What they were known by, for finding it where no id leads to them."""

    names: set[str] = field(default_factory=set)
    details: set[tuple[str, str]] = field(default_factory=set)  # Each column with a value that it has had.
    events: set[str] = field(default_factory=set)
    renamed: Blanks = field(default_factory=dict)  # The present name of others' rows that may once have had theirs.

    @classmethod
    def of(cls, members: Sequence[Member], entered_as: Iterable[str]) -> "Erased":
        erased = cls(set(entered_as))
        for values in (*map(vars, members), *earlier_details(members)):
            erased.add_details([values])
            if "name" in values:
                erased.names.add(values["name"])
        return erased

    def add_details(self, rows: Iterable[Mapping[str, Any]]) -> None:
        for values in rows:
            self.details.update((column, str(values[column])) for column in Member.PERSONAL if values.get(column))

    def is_named_in(self, text: str) -> bool:
        marks = [*self.names, *(value for column, value in self.details if column in _THEIRS_ALONE)]
        return any(query.is_words_of(searchable(text)) for query in map(Query, marks) if query)

    def blank_report(self, details: dict[str, Any], blanks: Blanks) -> bool:
        """In place: what an imported report carries by entry, and its comments on them. Whether there was any."""
        carried = details.get("carried", {})
        entries = [id_ for id_ in carried.get("national", ()) if id_ in blanks]
        for id_ in entries:
            del carried["national"][id_]
        comments = list(filter(self.is_named_in, carried.get("comments", ())))
        for comment in comments:
            carried["comments"].remove(comment)
        return bool(entries or comments)


def _copies(step: Step) -> Iterator[tuple[str, dict[str, Any]]]:
    """The values that a step keeps, each with the id of their row."""
    for row in step.get("deleted", ()):
        yield row["id"], row
    for row in step.get("updated", ()):
        yield row["id"], row["before"]
        yield row["id"], row["after"]


def _strays(id_: str, values: dict[str, Any], erased: Erased, columns: Sequence[str]) -> dict[str, Any]:
    """Blanks for details of theirs that another member had for a while, as by a merge that was undone."""
    theirs = [column for column in columns if (column, values.get(column)) in erased.details]
    if not theirs:
        return {}
    other = Member.ever.get(pk=id_)
    lost = [column for column in theirs if str(getattr(other, column)) != values[column]]
    return {column: None if column == "expires" else "" for column in lost}


def _blank_payload(payload: list[Step], blanks: Blanks, erased: Erased) -> bool:
    """Blank a payload in place, and return whether it held anything. Its undo then writes a blank over a blank."""
    is_about_them = not blanks.keys().isdisjoint(touched(payload))
    columns = Member.PERSONAL if is_about_them else _THEIRS_ALONE
    found = False
    for step in (step for step in payload if step["table"] in _TABLES):
        for id_, values in _copies(step):
            if step["table"] in _FREE_TEXT and values.get("entry_id") in blanks:
                blanks.setdefault(id_, dict.fromkeys(_FREE_TEXT[step["table"]], STRUCK))
            own = blanks.get(id_, {})
            if not own and step["table"] == "member":
                own = _strays(id_, values, erased, columns)
            if id_ in erased.renamed and erased.is_named_in(values.get("name", "")):
                own = own | erased.renamed[id_]
            news = {column: blank for column, blank in own.items() if values.get(column, blank) != blank}
            if news:
                values.update(news)
                found = True
            if id_ in erased.events and erased.blank_report(values.get("report_details", {}), blanks):
                found = True
    return found


def _has_a_namesake(club_id: str, name: str) -> bool:
    author = Person()
    author.add_name(name)
    return any(compare(author, known).verdict is Verdict.SAME for known in known_like(club_id, [author]))


def _blank_authors(club_id: str, blanks: Blanks, erased: Erased) -> None:
    """Those without an account here, such as a helper on the laptop from which an archive came."""
    unsigned = Change.objects.filter(club=club_id, account=None)
    for author in list(unsigned.values_list("author", flat=True).distinct()):
        if not any(is_same_name(author, name) for name in erased.names):
            continue
        if not _has_a_namesake(club_id, author):
            unsigned.filter(author=author).update(author="")
        for id_, entries in list(unsigned.filter(author=author).values_list("id", "entries")):
            if not blanks.keys().isdisjoint(entries.split()):
                unsigned.filter(pk=id_).update(author="")


def blank_history(club_id: str, blanks: Blanks, erased: Erased) -> None:
    """Newest first, so that a row's deletion, which says whose it was, is met before its edits."""
    changes = changes_holding(club_id, [f'"{table}"' for table in _TABLES]).order_by("-id")
    mended: dict[int, dict[str, Any]] = {}
    for id_, entries, details, payload in changes.values_list("id", "entries", "details", "payload").iterator(500):
        if _blank_payload(payload, blanks, erased):
            mended[id_] = {"payload": payload}
        if "reason" in details and "points" in details and not blanks.keys().isdisjoint(entries.split()):
            mended.setdefault(id_, {})["details"] = details | {"reason": STRUCK}
    for id_, values in mended.items():
        Change.objects.filter(pk=id_).update(**values)
    _blank_authors(club_id, blanks, erased)
