"""Looks up what a reason rests on. A reason for which nothing is declared is private."""

from collections import ChainMap
from collections.abc import Mapping

from pairing.basis import Basis
from pairing.sentences import BASES
from pairing.systems import SYSTEMS


def declared_bases() -> Mapping[str, Basis]:
    """Return the basis of every reason code: the common ones, and each system's own."""
    return ChainMap(BASES, *(system.bases for system in SYSTEMS.values()))


def basis_of(code: str) -> Basis:
    return declared_bases().get(code, Basis.PRIVATE)
