"""A guessed encoding is announced wherever a file comes in, and can be overruled there."""

import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from crosstable import Refusal
from tests.crosstable.trf.samples import line, trf
from tests.tournaments.exchange.ratings import samples
from tests.tournaments.exchange.test_pages import hidden, upload
from tournaments.addresses import url_of
from tournaments.exchange.ratings.source import RatingListFile
from tournaments.exchange.team_lists import read_teams
from tournaments.models import Entry, Event, Member, RatingList, Section

NOTICE = "not in UTF-8 and was read as"
NAME = "Παπαδόπουλος, Γιώργος"
IN_CYRILLIC = NAME.encode("cp1253").decode("cp1251")  # What a director who chooses cp1251 gets.
LIST = f"Name;Rating\n{NAME};1500\n".encode("cp1253")
REPORT = trf(line(1, NAME, "2 w 1"), line(2, "Ben", "1 b 0"), "142 1").encode("cp1253")
TEAMS = f"Rooks:\n{NAME} 1500\n\nPawns:\nBen Roy 1400\n".encode("cp1253")


def overrule(client, url, content):
    """Upload, and accept in another encoding. Nothing may be stored until the names have been shown in it."""
    guessed = client.post(url, upload(content) | {"accept": 1})
    assert NOTICE in guessed.text and NAME in guessed.text
    assert 'id="preview-encoding"' in guessed.text
    assert "cp1251" in dict(guessed.context["preview_encoding"].options)
    assert "utf-8" not in dict(guessed.context["preview_encoding"].options)
    choice = {"encoding": "cp1251", "accept": 1}
    chosen = client.post(url, hidden(guessed) | choice | {"shown_encoding": ""})
    assert IN_CYRILLIC in chosen.text and NOTICE not in chosen.text
    assert "Nothing was saved yet" in chosen.text and "Nothing was saved yet" not in guessed.text
    assert not Member.objects.exists()
    client.post(url, hidden(chosen) | choice | {"shown_encoding": "cp1251"})
    assert Member.objects.filter(name=IN_CYRILLIC).exists()


def test_a_player_list_is_read_again_in_the_chosen_encoding(make, signed_in):
    overrule(signed_in, make([]).url("import_list"), LIST)


def test_a_roster_is_read_again_in_the_chosen_encoding(club, signed_in):
    overrule(signed_in, url_of("import_members", club), LIST)


def test_a_team_list_is_read_again_in_the_chosen_encoding(make, signed_in):
    day = make([])
    Section.objects.update(team_boards=2, system="team")
    overrule(signed_in, day.url("import_list"), TEAMS)


def test_a_report_is_read_again_in_the_chosen_encoding(club, signed_in):
    overrule(signed_in, url_of("import_event", club), REPORT)


def test_a_right_guess_is_accepted_with_one_more_click(club, signed_in):
    page = signed_in.post(url_of("import_event", club), upload(REPORT))
    assert not Event.objects.exists()
    signed_in.post(url_of("import_event", club), hidden(page) | {"encoding": "", "accept": 1})
    assert Entry.objects.filter(name=NAME).exists()


def test_an_encoding_chosen_with_the_upload_needs_no_check(club, signed_in):
    signed_in.post(url_of("import_event", club), upload(REPORT) | {"encoding": "cp1253"})
    assert Entry.objects.filter(name=NAME).exists()


@pytest.mark.parametrize(("encoding", "message"), [("klingon", "not a known encoding"), ("utf-8", "cannot be read as")])
def test_an_encoding_that_is_unknown_or_does_not_fit_is_refused(make, club, signed_in, encoding, message):
    urls = (make([]).url("import_list"), url_of("import_members", club), url_of("import_event", club))
    for url in urls:
        page = signed_in.post(url, upload(LIST) | {"encoding": encoding})
        assert page.status_code == 422 and message in page.text


def test_teams_under_their_names_keep_the_notice():
    assert NOTICE in read_teams(TEAMS).doubts[0]
    assert not read_teams(TEAMS, encoding="cp1253").doubts


@pytest.mark.parametrize("content", [LIST, samples.text(samples.line(1, NAME, 1736)).decode().encode("cp1253")])
def test_a_rating_list_announces_a_guess(tmp_path, content):
    path = tmp_path / "list"
    path.write_bytes(content)
    guessed, chosen = RatingListFile(path, "list"), RatingListFile(path, "list", "cp1251")
    assert [player.name for player in (*guessed, *chosen)] == [NAME, IN_CYRILLIC]
    assert NOTICE in str(guessed.skipped) and not str(chosen.skipped)
    with pytest.raises(Refusal, match="cannot be read as utf-8"):
        list(RatingListFile(path, "list", "utf-8"))


@pytest.mark.parametrize(
    ("command", "content"),
    [("read_players", LIST), ("load_ratings", LIST), ("import_event", REPORT)],
    ids=lambda x: x[:12],
)
def test_the_commands_announce_a_guess_and_take_an_encoding(club, tmp_path, capfd, command, content):
    path = tmp_path / "file"
    path.write_bytes(content)
    call_command(command, path)
    assert NOTICE in capfd.readouterr().err
    call_command(command, path, "--encoding", "cp1253")
    assert NOTICE not in capfd.readouterr().err
    with pytest.raises(CommandError, match="not a known encoding"):
        call_command(command, path, "--encoding", "klingon")
    assert not RatingList.objects.exclude(state="ready").exists()


@pytest.mark.parametrize(
    ("command", "content"),
    [
        (["pairing", "FILE", "-c"], REPORT),
        (["pairing", "-g", "FILE"], f"# {NAME}\nPlayersNumber=4\nRoundsNumber=1\n".encode("cp1253")),
        (["tiebreaks", "FILE"], REPORT),
        (["tiebreaks", "-"], REPORT),
    ],
    ids=["check", "generate", "tiebreaks", "standard input"],
)
def test_the_engines_announce_a_guess_and_take_an_encoding(tmp_path, command, content):
    (tmp_path / "file").write_bytes(content)
    arguments = [str(tmp_path / "file") if word == "FILE" else word for word in command]

    def errors(*options):
        whole = [sys.executable, "-m", *arguments, *options]
        return subprocess.run(whole, input=content, capture_output=True, check=False).stderr.decode()

    assert NOTICE in errors()
    assert "encoding" not in errors("--encoding", "cp1253") and NOTICE not in errors("--encoding", "cp1253")
    assert "not a known encoding" in errors("--encoding", "klingon")
