"""Setting a fund as it is typed, and reading who wins."""

from tournaments.actions.prizes import set_fund
from tournaments.domain.prizes.lists import read_fund
from tournaments.tables.prizes import prize_list


def offer(day, text, **settings):
    lists, currency = read_fund(text)
    return set_fund(day.section, day.by, {"lists": [each.stored for each in lists], "currency": currency, **settings})


def winners(day, column="amount", public=False):
    records = prize_list(day.snapshot, public=public).records()
    return {cells["name"].text: cells[column].text for cells in records if column in cells and cells[column].text}


def one_round(make, players, **settings):
    """The upper half wins, and so ties for first."""
    day = make(players, planned_rounds=1, **settings)
    day.play()
    return day
