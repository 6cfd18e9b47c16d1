from tournaments.domain.attendance import attendance_code


def words(day):
    snapshot = day.snapshot
    return {entry.name: attendance_code(snapshot, entry.id, 1) for entry in snapshot.entries}


def test_ticking_a_whole_school_leaves_booked_byes_alone(make, signed_in):
    day = make(3)
    day.say("Ben", 1, "half")
    signed_in.post(day.url("tick"), {"entry": day.ids("Ann", "Ben")})
    assert words(day) == {"Ann": "present", "Ben": "half", "Cy": ""}


def test_a_withdrawn_player_who_turns_up_is_listed_and_comes_back_with_a_tick(make, signed_in):
    day = make(3)
    day.withdraw("Ann")
    assert "Withdrawn" in signed_in.get(day.url("check_in")).text
    page = signed_in.post(day.url("tick"), {"entry": day.ids("Ann"), "round": 1, "word": "present"}, follow=True)
    assert "who had been down as away" in page.text
    assert not day.entry("Ann").withdrawn


def test_a_newcomer_with_a_known_name_is_asked_about_and_then_ticked(make, signed_in):
    day = make(2)
    asked = signed_in.post(day.url("check_in"), {"name": "Ann", "present": "True"}, follow=True).text
    assert "another person of the same name" in asked and 'name="present" value="True"' in asked
    signed_in.post(day.url("players"), {"name": "Ann", "present": "True", "namesake": "on"})
    assert [word.present for word in day.snapshot.rows.attendance[1].values()] == [True]


def test_a_payment_clears_what_is_owed(make, signed_in):
    day = make(2)
    day.set_event(fee=1250)
    assert "25 owed" in signed_in.get(day.url("check_in")).text
    assert "12.50 owed" in signed_in.post(day.url("tick"), {"entry": day.ids("Ann"), "word": "paid"}).text
