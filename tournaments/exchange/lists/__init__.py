"""Player lists, pasted or uploaded. Nothing here touches the database."""

from tournaments.exchange.lists.output import write_csv
from tournaments.exchange.lists.ratings import parse_rating
from tournaments.exchange.lists.reader import read_list
from tournaments.exchange.lists.reading import Column, Reading, Row
from tournaments.text.list_fields import FIELDS

__all__ = ["FIELDS", "Column", "Reading", "Row", "parse_rating", "read_list", "write_csv"]
