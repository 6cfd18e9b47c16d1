"""How long the erase dialog, an erasure and a start take: python -m benchmarks.erasure"""

import random
import time
from collections.abc import Callable
from functools import partial

from benchmarks import site

SIZES = {"small": (50, 2, 20), "large": (20_000, 10, 500)}  # Members, events and the players of each.


def milliseconds(act: Callable[[], object]) -> str:
    began = time.perf_counter()
    act()
    return f"{(time.perf_counter() - began) * 1000:.0f} ms"


def main() -> None:
    client = site.start()
    from tournaments.actions.erasure.erasing import erase_after_restore, erase_member
    from tournaments.actions.journal import Author
    from tournaments.addresses import url_of
    from tournaments.models import Club, Entry, Member

    club, chance = Club.objects.get(), random.Random(1)

    def word() -> str:
        return "".join(chance.choices("abcdefghiklmnoprstu", k=7))

    for size, (members, events, players) in SIZES.items():
        names = [f"{word()} {word()}" for _ in range(members)]
        Member.objects.bulk_create(Member(club=club, name=name, sort_key=name) for name in names)
        sections = [site.section_after(players, 3) for _ in range(events)]
        member = Entry.objects.filter(section=sections[-1]).latest("arrival").member
        dialog = milliseconds(partial(client.get, url_of("erase_member", club, member.id)))
        erasure = milliseconds(partial(erase_member, member, Author()))
        print(f"{size}: dialog {dialog}, erasure {erasure}, check at a start {milliseconds(erase_after_restore)}")


if __name__ == "__main__":
    main()
