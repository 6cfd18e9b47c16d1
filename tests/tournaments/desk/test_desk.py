from django.urls import reverse


def test_a_poll_gets_nothing_one_board_or_the_whole_desk(make, signed_in):
    day = make(8)
    day.pair()
    address = day.url("live", round=1, revision=day.event.revision)
    assert signed_in.get(address).status_code == 204
    day.result("Ben", "1-0")
    patch = signed_in.get(address).text
    assert patch.count("data-result=") == 1 and day.board("Ben").id in patch
    day.add("Zed")
    assert signed_in.get(address).text.count("data-result=") == 4


def test_the_desk_opens_on_the_latest_round_whatever_the_address_asks(make, signed_in):
    day = make(8)
    day.play()
    day.pair()
    for query in ({}, {"round": 9}, {"round": "x"}):
        assert "Round 2 of 4" in signed_in.get(day.url("desk", **query)).text


def test_a_draft_changed_since_it_was_shown_is_not_published(make, signed_in):
    day = make(8)
    day.draft()
    shown = day.event.revision
    signed_in.post(day.url("swap", 1), dict(zip(("first", "second"), day.ids("Ann", "Ben"), strict=True)))
    response = signed_in.post(day.url("publish"), {"rounds": f"{day.section_id}:1", "since": shown}, follow=True)
    assert "changed this a moment ago: “Swapped Ann and Ben in round 1.”" in response.text
    assert day.snapshot.published == 0


def test_going_back_says_what_would_be_discarded(make, signed_in):
    day = make(8)
    day.play(2)
    day.pair()
    day.wins("Ann")
    page = signed_in.get(day.url("unpair", 2)).text
    assert "Round 2: 4 pairings, 4 results" in page and "Round 3: 4 pairings, 1 result" in page


def test_the_history_is_filtered_by_player_and_by_round(make, signed_in):
    day = make(8)
    day.play(2)

    def sentences(**query):
        return [told.sentence for told in signed_in.get(day.url("history", **query)).context["changes"]]

    assert sentences(player=day.entry("Hal").id, round=1) == ["Round 1, board 4: Hal 0–1 Dan."]
    assert len(sentences(round=2)) == 6


def test_an_undo_that_is_blocked_names_the_later_change_and_offers_to_undo_it(make, signed_in):
    day = make(4)
    day.draft()
    published = day.publish()
    result = day.result("Ann", "1-0")
    page = signed_in.post(reverse("undo", args=[published.id]), follow=True).text
    assert "while a later change stands: “Round 1, board 1: Ann 1–0 Cy.”" in page
    assert reverse("undo", args=[result.id]) in page


def test_the_checklist_shows_colours_floats_and_who_may_get_the_bye(make, signed_in):
    day = make(5)
    day.play()
    rows = {name: row for row, name in signed_in.get(day.url("checklist", 2)).context["rows"]}
    assert (rows["Eva"].may_get_bye, rows["Eva"].floats[0], rows["Ann"].preference) == (False, "down", "black")
