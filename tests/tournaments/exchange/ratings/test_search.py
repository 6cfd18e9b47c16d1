import pytest

from crosstable import Refusal
from tests.tournaments.exchange.ratings.samples import line, load, text
from tournaments.actions.exchange import rating_lists
from tournaments.exchange.ratings.search import suggestions
from tournaments.exchange.ratings.store import Store, key_of
from tournaments.models import RatingList
from tournaments.people.entrant import Entrant
from tournaments.text.names import fold


def names(club, typed):
    return [player.name for player in suggestions(club, typed)]


def test_three_letters_or_an_id_find_people(club, tmp_path):
    load(club, tmp_path)
    assert names(club, "oka") == ["Okada, Ken", "Okafor, Ada", "Okafor, Ben"]
    assert names(club, "Ada Ok") == names(club, "okafor, a") == names(club, "99000001") == ["Okafor, Ada"]
    assert names(club, "Émile") == ["Moreau, Emile"]
    assert names(club, "ok") == names(club, "%%%") == names(club, "1' OR '1'='1") == []


def test_the_clubs_own_federation_comes_first(make, club, tmp_path):
    make([Entrant("Ann", federation="NGR")])
    load(club, tmp_path)
    assert names(club, "oka")[0] == "Okafor, Ada"


def test_a_national_list_is_searched_beside_fides(club, tmp_path):
    load(club, tmp_path)
    load(club, tmp_path, b"Code,Name,Rating\n123456A,Olu Okafor,1500\n")
    assert names(club, "okafor") == ["Okafor, Ada", "Olu Okafor", "Okafor, Ben"]
    assert names(club, "123456a") == ["Olu Okafor"]


def test_a_list_replaces_the_last_only_once_it_is_whole(club, tmp_path):
    first = load(club, tmp_path)
    failed = load(club, tmp_path, b"<playerslist><player><fideid>1</fideid></player><pla")
    assert (failed.state, names(club, "okad")) == ("failed", ["Okada, Ken"])
    second = load(club, tmp_path, text(line(1, "Okada, Yui", 1500)))
    assert (list(RatingList.objects.all()), names(club, "okad")) == ([second], ["Okada, Yui"])
    for gone in (first, failed):
        with pytest.raises(Refusal, match="Load it again"):
            Store(gone.id).query("SELECT 1 FROM {table}", [])


def test_one_list_loads_at_a_time_and_can_be_cancelled(club, tmp_path):
    begun = rating_lists.begin(club, "list")
    with pytest.raises(Refusal, match="being loaded already"):
        rating_lists.begin(club, "other")
    (tmp_path / "list").write_bytes(text(line(1, "Okada, Yui", 1500)))
    rating_lists.load(begun.id, tmp_path / "list", lambda _percent: RatingList.objects.all().delete())
    assert not RatingList.objects.exists() and not Store(begun.id).path.exists()


def test_the_quick_key_is_the_usual_one():
    every = "".join(map(chr, range(128)))
    assert key_of(every) == fold(every)
