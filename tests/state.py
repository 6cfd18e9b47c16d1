"""Everything that is stored, for comparing before and after, and what must always be true of it."""

from collections import Counter

from django.apps import apps

from tournaments.models import Game, Member, Round, Seat, StoredRow


def stored():
    """Every visible row. The revision only ever moves forward, and a member outlives the entry that made them."""
    tables = [model for model in apps.get_app_config("tournaments").get_models() if issubclass(model, StoredRow)]
    rows = {model.__name__: {row["id"]: row for row in model._default_manager.values()} for model in tables}
    for event in rows["Event"].values():
        del event["revision"]
    entered = {entry["member_id"] for entry in rows["Entry"].values()}
    rows[Member.__name__] = {id_: member for id_, member in rows["Member"].items() if id_ in entered}
    return rows


def assert_sound():
    seats = list(Seat.objects.values_list("entry", "round", "game", "game__round", "entry__section", "round__section"))
    in_rounds = [seat for seat in seats if seat[1]]
    assert max(Counter(seat[:2] for seat in in_rounds).values(), default=1) == 1, "someone sits twice"
    assert all(seat[4] == seat[5] for seat in in_rounds), "someone sits in another section's round"
    assert all(seat[1] == seat[3] for seat in seats if seat[2]), "a seat is in another round than its game"
    assert Counter(seat[2] for seat in seats if seat[2]) == dict.fromkeys(Game.objects.values_list("pk", flat=True), 2)
    assert not Seat.objects.filter(entry__removed=True).exists()
    boards = list(Game.objects.exclude(round=None).values_list("round", "board"))
    assert len(set(boards)) == len(boards), "two games share a board"
    by_section = {}
    for section, number, published in Round.objects.order_by("number").values_list("section", "number", "published"):
        by_section.setdefault(section, []).append((number, published))
    for rounds in by_section.values():
        assert [number for number, _ in rounds] == list(range(1, len(rounds) + 1))
        assert all(published for _, published in rounds[:-1]), "a draft has a round after it"
