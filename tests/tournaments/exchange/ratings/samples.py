"""Small lists in FIDE's layouts. The people are invented."""

import io
import zipfile

from tournaments.actions.exchange import rating_lists
from tournaments.models import RatingList

FRONT = "ID Number      Name" + " " * 57 + "Fed Sex Tit  WTit OTit           FOA "
HEADING = FRONT + "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"


def line(fide_id, name, *ratings, fed="ENG", sex="M", title="", womens="", other="", born="1990", flag=""):
    cells = "".join(f"{rating:<6}0   20 " if rating else " " * 13 for rating in (*ratings, 0, 0, 0)[:3])
    return f"{fide_id:<15}{name:<61}{fed:<4}{sex:<4}{title:<5}{womens:<5}{other:<15}{'':<4}{cells}{born:<6}{flag:<4}"


def text(*lines):
    return "".join(f"{each}\r\n" for each in (HEADING, *lines)).encode()


def xml(*players):
    elements = ("".join(f"<{tag}>{value}</{tag}>" for tag, value in player.items()) for player in players)
    return f"<playerslist>\n{''.join(f'<player>{each}</player>' for each in elements)}</playerslist>".encode()


def zipped(content, name="players_list_foa.txt"):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


PEOPLE = text(
    line(99000001, "Okafor, Ada", 2104, 2050, sex="F", title="WFM", womens="WFM", fed="NGR", born="2001"),
    line(99000002, "Okada, Ken", 2300, fed="JPN"),
    line(99000003, "Okafor, Ben", 2400, flag="i"),
    line(99000004, "Chen, Wei", 1800, fed="CHN"),
    line(99000005, "Chen, Wei", 1700, fed="SGP"),
    line(99000006, "Moreau, Emile", fed="FRA"),
)


def load(club, folder, content=PEOPLE):
    (folder / "list").write_bytes(content)
    begun = rating_lists.begin(club, "list")
    rating_lists.load(begun.id, folder / "list")
    return RatingList.objects.get(pk=begun.id)
