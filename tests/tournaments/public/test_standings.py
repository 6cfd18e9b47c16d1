import csv

from crosstable.numbers import parse_points
from tests.tournaments.public.reading import cells, link, rows, text
from tournaments.actions import by_hand
from tournaments.people.entrant import Entrant
from tournaments.rules.results import RESULTS


def play(day, *games):
    """A round of these games, each won by the player named first."""
    day.pair()
    made = [(*day.ids(*game), RESULTS["1-0"]) for game in games]
    by_hand.make_boards(day.section, day.by, day.snapshot.published, made)


def row_of(page, name):
    return next(row for row, words in zip(cells(page), rows(page), strict=True) if words[1] == name)


def level_after_a_game_between_them(make, **settings):
    day = make(6, **settings)
    play(day, ("Ann", "Ben"), ("Cy", "Dan"), ("Eva", "Finn"))
    play(day, ("Cy", "Ann"), ("Ben", "Finn"), ("Eva", "Dan"))
    return day


def test_the_table_says_when_direct_encounter_decided(make, client):
    day = level_after_a_game_between_them(make, tiebreaks=["PTS", "DE"])
    page = client.get(day.url("public_standings"))
    assert text(row_of(page, "Ann")[1]) == "Ann Ahead of Ben on direct encounter"
    assert "wide-only" not in row_of(page, "Ann")[1]
    assert "<mark>" in row_of(page, "Ann")[-1]
    assert "Behind Ann on direct encounter" in text(client.get(link(row_of(page, "Ben")[-1])))
    assert "Shares the place with Eva" in text(row_of(page, "Cy")[1])
    assert "DE Direct encounter The games between" in text(page)


def test_a_tie_break_opens_into_one_line_a_round_that_add_up_with_the_bye(make, client):
    day = make(7, tiebreaks=["PTS", "BH/C1", "BH", "SB"])
    day.play(3, seed=3)
    for figure in row_of(client.get(day.url("public_standings")), "Gus")[-4:]:
        lines = rows(client.get(link(figure)))
        assert [line[0] for line in lines] == ["1", "2", "3"]
        assert lines[0][1].startswith("Bye")
        assert sum(parse_points(line[2]) for line in lines if "cut" not in line[2]) == parse_points(text(figure))


def test_the_working_of_an_earlier_round_is_that_rounds(make, client):
    day = make(8)
    day.play(3)
    figure = row_of(client.get(day.url("public_standings", round=2)), "Ann")[-4]
    assert len(rows(client.get(link(figure)))) == 2


def test_a_hidden_withdrawn_player_is_neither_listed_nor_anyones_neighbour(make, client):
    day = level_after_a_game_between_them(make, tiebreaks=["PTS", "DE", "BH"])
    day.withdraw("Ben")
    before = row_of(client.get(day.url("public_standings")), "Ann")
    day.set(hide_withdrawn=True)
    page = client.get(day.url("public_standings"))
    assert "Ben" not in text(page)
    assert [text(cell) for cell in row_of(page, "Ann")[2:]] == [text(cell) for cell in before[2:]]


def test_a_crosstable_cell_leads_to_the_opponents_row_which_leads_back(make, client):
    day = make(10)
    day.play(3, seed=1)
    page = client.get(day.url("public_crosstable"))
    table, first_round = cells(page), dict(day.boards(1))
    for row in (row for row in table if text(row[1]) in first_round):
        anchor = link(row[3])
        theirs = table[int(anchor.removeprefix("#row-")) - 1]
        assert f'id="{anchor[1:]}"' in page.text
        assert text(theirs[1]) == first_round[text(row[1])]
        assert link(theirs[3]) == f"#row-{row[0]}"


def test_the_crosstable_shows_what_a_bye_is_worth(make, client):
    day = make(3, scoring={"allocated_bye": "1/2"})
    day.play(1)
    assert text(row_of(client.get(day.url("public_crosstable")), "Cy")[3]) == "bye ½"


def test_the_higher_buchholz_is_first_for_director_public_and_export(make, signed_in):
    day = make(["Abe", "Zoe", "Cy", "Dan", "Eva", "Finn"], tiebreaks=["PTS", "BH"])
    play(day, ("Abe", "Cy"), ("Zoe", "Dan"), ("Eva", "Finn"))
    play(day, ("Abe", "Finn"), ("Zoe", "Eva"), ("Dan", "Cy"))
    export = signed_in.get(day.url("public_file", "standings", "csv")).content.decode("utf-8-sig")
    exported = [line[1] for line in csv.reader(export.splitlines())][1:]
    assert exported[:2] == ["Zoe", "Abe"]
    for route in ("standings", "public_standings", "public_embed"):
        page = signed_in.get(day.url(route))
        assert [row[1] for row in rows(page)] == exported
        assert "Ahead of Abe on Buchholz, 2 to 0" in text(page)


def test_performance_and_rating_change_open_too(make, client):
    day = make(4)
    day.pair()
    day.result("Ann", "h-h")  # 2200 against 2100, where 0.64 is expected.
    performance, change, k = row_of(client.get(day.url("public_standings", show="ratings")), "Ann")[-3:]
    assert (text(performance), text(change), text(k)) == ("2100", "−2.8", "20")
    assert rows(client.get(link(performance))) == [["1", "Cy", "2100"]]
    assert "½ against 2100, where 0.64 was expected" in text(client.get(link(change)))


def test_a_figure_that_does_not_exist_says_so(make, client):
    day = make(4)
    day.play(1)
    for of in ("99", "x", "-1", ""):
        assert "no such figure" in text(client.get(day.url("public_working", *day.ids("Ann"), of=of)))


def test_a_sentence_puts_the_first_name_first(make, client):
    day = make(["Okafor, Ada", "Novak, Irena", "Cy", "Dan"])
    day.play()
    assert "Shares the place with Irena Novak" in text(client.get(day.url("public_standings")))


def test_the_rating_change_follows_the_pace_of_the_time_control(make, signed_in):
    day = make([Entrant("Ann", 2700), Entrant("Ben", 2200)], time_control="90 min + 30 s")
    day.play()

    def changes():
        report = signed_in.get(day.url("sheet", "rating-report", "json")).json()
        return rows(signed_in.get(day.url("public_standings", show="ratings")))[0][-2], report["rows"][0]["change"]

    assert changes() == ("+0.4", 0.4)
    day.set(time_control="3 min + 2 s")  # Here a gap counts as 400 at most, even from a rating of 2650.
    assert changes() == ("+0.8", 0.8)
