from tests.browser import PHONE, accessibility_faults, overflows
from tests.tournaments.prizes.funds import offer, one_round, winners
from tests.tournaments.public.reading import text
from tests.tournaments.sheets.paper import Pdf
from tournaments.models import Award, PrizeFund
from tournaments.people.entrant import Entrant


def test_a_section_without_prizes_shows_nothing_of_them(make, signed_in, client):
    day = make(4)
    assert "Prize" not in signed_in.get(day.url("desk")).text + client.get(day.url("public_section")).text
    assert client.get(day.url("public_prizes")).status_code == 404
    assert client.get(day.url("public_file", "prizes", "csv")).status_code == 404


def test_a_fund_that_cannot_be_read_stays_as_typed_and_nothing_is_stored(make, signed_in):
    page = signed_in.post(make(4).url("prizes"), {"text": "100\n<b>Juniors: 5", "split": "equal"})
    assert page.status_code == 422 and "Line 2" in page.text and "<b>Juniors" not in page.text
    assert not PrizeFund.objects.exists()


def test_the_public_sees_the_offer_then_the_winners_and_never_a_masked_players_category(make, client):
    day = make([Entrant("Ann", 2000), Entrant("Secret Child", 900, sex="w", masked=True)], planned_rounds=1)
    offer(day, "100\nGirls: 20, trophy")
    day.pair()
    assert "Girls" in text(client.get(day.url("public_prizes"))) and not winners(day, public=True)
    day.finish()
    assert winners(day, "prize", public=True) == {"Ann": "1st place", "Player 2": "A prize"}
    for page in (client.get(day.url("public_prizes")), client.get(day.url("public_file", "prizes", "csv"))):
        assert "Player 2" in page.text and "Secret" not in page.text
    offer(day, "100", public=False)
    assert client.get(day.url("public_prizes")).status_code == 404
    assert client.get(day.url("public_file", "prizes", "json")).status_code == 404


def test_a_helper_cannot_see_or_change_prizes(make, colleague):
    day, helper = make(2), colleague("helper")
    assert {helper.post(day.url(route)).status_code for route in ("prizes", "give_prize", "take_back_prize")} == {403}


def test_giving_adds_changing_replaces_and_each_is_taken_back_alone(make, signed_in):
    day = one_round(make, 2)
    offer(day, "600\nBest game (by hand): 25")
    ann, give = day.entry("Ann").id, day.url("give_prize")
    assert 'value="25"' in signed_in.get(give).text
    assert "Give an amount or a trophy" in signed_in.post(give, {"entry": ann}).text
    for cents, prize in (("20", "Best game"), ("25", "Best game"), ("10,50", "Upset")):
        signed_in.post(give, {"entry": ann, "cents": cents, "prize": prize})
    assert winners(day) == {"Ann": "635.50"}
    change = day.url("give_prize", entry=ann)
    assert 'value="600"' in signed_in.get(change).text
    signed_in.post(change, {"entry": ann, "cents": "500"})
    assert winners(day) == {"Ann": "535.50"}
    upset = f"{ann}:{Award.objects.get(prize='Upset').id}"
    assert upset in signed_in.get(day.url("prizes")).text
    signed_in.post(day.url("take_back_prize"), {"entry": upset})
    assert winners(day) == {"Ann": "525"}


def test_the_list_receipts_and_certificates_print(make, signed_in):
    long_name = "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh, Hubert Blaine"
    day = one_round(make, [long_name, "<b>Ben & Co", "Cy", "Dan"], tiebreaks=["PTS", "ARO"])
    offer(day, "$100, $50, trophy")
    keys = ("prizes", "receipts", "certificates", "certificates-for-all")
    prizes, receipts, certificates, for_all = pdfs = [Pdf(signed_in.get(day.url("sheet", key, "pdf"))) for key in keys]
    assert not [fault for pdf in pdfs for fault in pdf.faults()]
    assert "In all: $150" in prizes.text
    assert receipts.text.count("$75") == receipts.text.count("Received") == 2
    assert len(certificates.pages) == 2 and "$" not in certificates.text
    assert "<b>Ben & Co Joint 1st place" in certificates.texts[1]
    assert len(for_all.pages) == 4 and "Dan 4th of 4" in for_all.texts[3]


def test_a_director_types_a_fund_sees_the_arithmetic_and_changes_a_prize(make, desk):
    day = one_round(make, 8, tiebreaks=["PTS", "ARO"])
    page = desk(PHONE)
    page.goto(day.url("settings"))
    page.get_by_role("link", name="Prizes").click()
    page.get_by_label("Prizes, a list a line").fill("600, 400, 200\nUnder 2000: 80, trophy")
    page.get_by_label("Hort").check()
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Ben: ½ × 400 + ½ × 300 = 350").wait_for()
    page.get_by_role("link", name="Change Dan").click()
    page.get_by_label("Amount").fill("160")
    page.locator("dialog").get_by_role("button", name="Save").click()
    page.get_by_text("10 more than the fund").wait_for()
    assert (winners(day)["Dan"], overflows(page), accessibility_faults(page)) == ("160", False, [])
    page.get_by_role("button", name="Take back").click()
    page.get_by_text("follow the standings again").wait_for()
    page.goto(day.url("public_prizes"))
    assert "150" in page.get_by_role("row", name="Dan").inner_text()
    assert not overflows(page)
