"""A template loader that leaves out indentation."""

import re

from django.template import Origin
from django.template.loaders import filesystem

INDENTATION = re.compile(r"^ +", re.MULTILINE)


class UnindentingLoader(filesystem.Loader):
    """Indentation is for whoever reads a template. Sent along, it would be most of a long list's bytes.

    It goes before the template is compiled, so this costs a request nothing and leaves the values untouched.
    """

    def get_contents(self, origin: Origin) -> str:
        return INDENTATION.sub("", super().get_contents(origin))
