"""The guard against XML entities, with which a small file can fill the memory.

They can be declared only before the root element. So defusedxml reads up to there, and a faster parser the rest.
"""

from typing import NoReturn

from defusedxml.ElementTree import DefusedXMLParser


class _RootReached(Exception):
    pass


class _StopAtRoot:
    """A parser's target that ends the parsing at the first element."""

    def start(self, tag: str, _attributes: object) -> NoReturn:
        raise _RootReached(tag)


def root_tag(head: bytes, *, forbid_dtd: bool) -> str:
    """Return the name of the root element, or "" if it does not begin within these first bytes of a document.

    Raises defusedxml's `EntitiesForbidden` or `DTDForbidden`, and `ParseError` for what is not XML.
    """
    try:
        DefusedXMLParser(target=_StopAtRoot(), forbid_dtd=forbid_dtd).feed(head)
    except _RootReached as root:
        return str(root)
    return ""
