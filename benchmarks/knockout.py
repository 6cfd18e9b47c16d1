"""What a knockout's director waits for: whole requests, without the network."""

from functools import partial
from statistics import median

from benchmarks import site
from benchmarks.desk import timed

SAMPLE = 15


def main() -> None:
    client = site.start()
    from tournaments.actions.events import create_event
    from tournaments.actions.journal import Author
    from tournaments.actions.settings import edit_section
    from tournaments.addresses import url_of
    from tournaments.models import Club
    from tournaments.people.entrant import Entrant
    from tournaments.snapshot import read_snapshot

    print(f"{'Double elimination, round 1':44}{'clock':>8}{'CPU':>8}")
    for players in (32, 128, 1024):
        entrants = [Entrant(f"Player {number}", 3000 - number) for number in range(players)]
        section = create_event(Club.objects.get(), Author(), f"Cup of {players}", "knockout", entrants)
        edit_section(section, Author(), {"options": {"elimination": "double"}})
        times = {
            f"{step} it": timed(partial(client.post, url_of(step, section), {"rounds": f"{section.id}:1"}, follow=True))
            for step in ("pair", "publish")
        }
        slips = [
            {"game": board.id, "result": "1-0", "seen": "open", "round": 1}
            for board in read_snapshot(section.id).in_play[:SAMPLE]
        ]
        clocks, cpus = zip(*(timed(partial(client.post, url_of("result", section), s)) for s in slips), strict=True)
        times["a result, median"] = median(clocks), median(cpus)
        times["the public bracket"] = timed(partial(client.get, url_of("public_bracket", section)))
        for label, (clock, cpu) in times.items():
            print(f"{f'{players} players: {label}':44}{clock:6.0f}ms{cpu:6.0f}ms")


if __name__ == "__main__":
    main()
