import pytest

from tournaments.rules.time_controls import from_report, pace_of, read_clock, read_pace, with_pace


@pytest.mark.parametrize(
    ("typed", "us_chess", "in_seconds"),
    [
        ("90+30", "G/90;+30", "5400+30"),
        ("3|2", "G/3;+2", "180+2"),
        ("15 min + 10 sec", "G/15;+10", "900+10"),
        ("90' + 30''", "G/90;+30", "5400+30"),
        ("25 minutes + 5 seconds per move", "G/25;+5", "1500+5"),
        ("G/60;d5", "G/60;d5", ""),
        ("G/45 d/5", "G/45;d5", ""),
        ("G/90 inc 30", "G/90;+30", "5400+30"),
        ("Game in 30", "G/30;d0", "1800"),
        ("40/90,SD/30;+30", "40/90,SD/30;+30", "40/5400+30:1800+30"),
        ("90 min/40 moves + 30 min + 30 sec/move", "40/90,SD/30;+30", "40/5400+30:1800+30"),
        ("40/90+30, 30+30", "40/90,SD/30;+30", "40/5400+30:1800+30"),
        ("3+2 blitz", "G/3;+2", "180+2"),
        ("Rapid 15+10", "G/15;+10", "900+10"),
        ("Blitz: 5 minutes each", "G/5;d0", "300"),
        ("25+10 (Rapid)", "G/25;+10", "1500+10"),
        ("15 min. + 10 sec.", "G/15;+10", "900+10"),
        ("15 Min. + 10 Sek./Zug", "G/15;+10", "900+10"),
        ("15m10s", "G/15;+10", "900+10"),
        ("Fischer 10 min, 5 sec", "G/10;+5", "600+5"),
        ("10 minutes with 5 second delay", "G/10;d5", ""),
        ("10 minutes with an increment of 5 seconds", "G/10;+5", "600+5"),
        ("G/30 + d5", "G/30;d5", ""),
        ("G25d5", "G/25;d5", ""),
        ("1 hour", "G/60;d0", "3600"),
        ("1h30 + 30s", "G/90;+30", "5400+30"),
        ("1h 30s", "G/60;+30", "3600+30"),
        ("1,5 h + 30 s", "G/90;+30", "5400+30"),
        ("40 moves in 2 hours, then 30 minutes", "40/120,SD/30;d0", "40/7200:1800"),
        ("90'/40 + 30' + 30\" from move 1", "40/90,SD/30;+30", "40/5400+30:1800+30"),
        ("All moves in 90 minutes, plus 10 seconds per move", "G/90;+10", "5400+10"),
        ("120 minutes per player per game", "G/120;d0", "7200"),
        ("40/2, SD/1", "40/120,SD/60;d0", "40/7200:3600"),
        ("40/2, SD/30;d5", "40/120,SD/30;d5", ""),
        ("G/2", "G/2;d0", "120"),
        ("G/45 w/ 5 sec delay", "G/45;d5", ""),
        ("35 moves in 75 minutes + 15 min quick play finish", "35/75,SD/15;d0", "35/4500:900"),
        ("Cadence Fischer 15 mn + 5 sec/cp", "G/15;+5", "900+5"),
        ("3 Min. pro Spieler + 2 Sek. Inkrement", "G/3;+2", "180+2"),
        ("90 minutos con incremento de 30 segundos por jugada", "G/90;+30", "5400+30"),
        ("semilampo 12'+3\" a mossa", "G/12;+3", "720+3"),
        ("1u30 p.p.p.p.", "G/90;d0", "5400"),
        ("2x 90 minut + 30 s/tah", "G/90;+30", "5400+30"),
        ("3 мин. + 2 сек. на ход", "G/3;+2", "180+2"),
        ("\uff11\uff15\uff0b\uff11\uff10", "G/15;+10", "900+10"),
    ],
)
def test_a_time_control_is_read_as_it_is_typed(typed, us_chess, in_seconds):
    clock = read_clock(typed)
    assert (clock.us_chess, clock.in_seconds) == (us_chess, in_seconds)


@pytest.mark.parametrize(
    "typed",
    [
        "fast",
        "5400+30",
        "300+3",
        "180+2",
        "40/90",
        "90, 30",
        "10+5+3",
        "2.5+1",
        "3+2.5",
        "1:30+10",
        "30 sec",
        "rapid and blitz",
        "90+30+30",
        "90+30, tie-break blitz",
        "2 hours, rapid play-off",
        "90 min + 15 min quick play finish",
    ],
)
def test_what_is_not_fully_understood_is_not_guessed(typed):
    assert (read_clock(typed), read_pace(typed)) == (None, None)
    assert read_pace(with_pace(typed, "rapid")) == "rapid"


def test_the_figures_give_the_pace_and_failing_them_a_word():
    paces = [read_pace(typed) for typed in ("Rapid 3+2", "Blitz", "2.5+1 bullet", "Schnellschach", "")]
    assert paces == ["blitz", "blitz", "blitz", "rapid", "standard"]
    assert read_clock("") is read_clock("Blitz") is None


def test_the_pace_counts_sixty_moves():
    paces = [pace_of(typed) for typed in ("5+5", "10+1", "45+14", "45+15", "")]
    assert paces == ["blitz", "rapid", "rapid", "standard", "standard"]


@pytest.mark.parametrize(
    ("in_words", "in_seconds", "stored", "pace"),
    [
        ("90 min + 30 sec", "5400+30", "90 min + 30 sec", "standard"),
        ("", "180+2", "G/3;+2", "blitz"),
        ("moves/time, increment", "40/6000+30:900+30", "40/100,SD/15;+30", "standard"),
        ("15 minutes per player with an increment of 10 seconds per move from move 1", "", "G/15;+10", "rapid"),
        ("", "W300-B240", "TRF: W300-B240", None),
        ("", "", "", "standard"),
    ],
)
def test_a_reports_time_control_comes_from_its_words_or_else_its_seconds(in_words, in_seconds, stored, pace):
    assert from_report(in_words, in_seconds, 60) == stored
    assert read_pace(stored) == pace
