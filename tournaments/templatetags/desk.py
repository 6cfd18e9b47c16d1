"""Tags for the desk: the rows of its table, and a knockout's stages."""

from django import template

from tournaments.domain.knockout.stages import stages_of
from tournaments.views.desk.rows import board_rows, match_rows, score_updates

register = template.Library()
register.simple_tag(board_rows)
register.simple_tag(match_rows)
register.simple_tag(score_updates)
register.simple_tag(stages_of)
