"""The events that random days are played in: every system, and every structure that it can have."""

from dataclasses import dataclass, field

from tests.events import Day
from tests.teams import teams
from tournaments.actions import sections


@dataclass(frozen=True)
class Format:
    kind: str
    entries: int = 7
    settings: dict = field(default_factory=dict)
    teams: bool = False
    courts: int | None = None
    two_sections: bool = False
    opening: tuple = ()  # The director's first steps, towards a state that a short random day seldom reaches.

    def begin(self, make, seed):
        count = self.entries + seed % 2
        day = make(teams(count, players=3) if self.teams else count, kind=self.kind, seed=seed, **self.settings)
        if self.teams:
            day.set(team_boards=2)
        if day.snapshot.structure.pairs_by_score:
            day.set(planned_rounds=3)
        day.set_event(courts=self.courts, reporting="confirm", visibility="public")
        if self.two_sections:
            sections.split_by_rating(day.section, day.by, [2000])
        return Day(day.event.sections.all()[0], day.by)


_ANNULLED = ("play_round_one", "withdraw_a_loser")
_CARRIED = ("play_round_one", "move_after_a_game", "reverse_that_game")

FORMATS = {
    "dutch": Format("swiss"),
    "dutch in two sections": Format("swiss", 11, two_sections=True, opening=_CARRIED),
    "dutch with two games": Format("swiss", 9, {"result_format": "two_games"}, two_sections=True),
    "us chess": Format("uschess", 9, two_sections=True),
    "burstein": Format("swiss", settings={"system": "burstein"}),
    "club nights": Format("weekly"),
    "schools": Format("school"),
    "keizer": Format("keizer"),
    "mcmahon": Format("go"),
    "cards": Format("cards"),
    "esports": Format("esports"),
    "bridge": Format("bridge"),
    "rackets on courts": Format("racket", 9, courts=3, two_sections=True),
    "round robin": Format("round_robin", 5, opening=_ANNULLED),
    "round robin on courts": Format("round_robin", 5, courts=2),
    "double round robin": Format("round_robin", 3, {"options": {"cycles": 2}}),
    "knockout": Format("knockout", settings={"options": {"third_place": True}}),
    "double elimination on courts": Format("knockout", 5, {"options": {"elimination": "double"}}, courts=2),
    "knockout with consolation": Format("knockout", 5, {"options": {"elimination": "consolation"}}),
    "team swiss": Format("teams", 5, teams=True),
    "team swiss on game points": Format("teams", 5, {"team_rules": {"primary": "GP"}}, teams=True),
    "team league": Format("team_league", 4, teams=True),
    "team cup": Format("teams", 5, {"system": "knockout"}, teams=True),
}
