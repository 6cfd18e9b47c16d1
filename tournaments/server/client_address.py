"""Who is asking, when a proxy stands in between."""

from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The address by which a rate limit counts this visitor.

    Each proxy appends the address that it heard from, so only the last `PROXIES` entries are not the visitor's own
    claims. An IPv6 subscriber has a whole /64, which counts as one address.
    """
    peer = str(request.META.get("REMOTE_ADDR", ""))
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    named = hops[-min(settings.PROXIES, len(hops))].strip() if settings.PROXIES else peer
    try:
        address = ip_address(named)
    except ValueError:
        return peer
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False).network_address)
    return str(address)
