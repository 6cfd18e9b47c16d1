"""A knockout's stages and match numbers, for the desk."""

from django import template

from tournaments.domain.knockout.stages import match_names, stages_of

register = template.Library()
register.simple_tag(match_names)
register.simple_tag(stages_of)
