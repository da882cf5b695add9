"""The addresses at which a tablet can reach this computer. Nothing here connects anywhere."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

from umpire.errors import InputError
from umpire.text.wording import quoted

EVERY_ADDRESS = "0.0.0.0"
_LIKELIEST_NETWORKS = (ip_network("192.168.0.0/16"), ip_network("10.0.0.0/8"))
"""Homes and clubs use these. Containers and VPNs mostly use others."""

Address = IPv4Address | IPv6Address


def addresses_for(bind: str) -> list[str]:
    """List the addresses that listening on `bind` serves, with the likeliest first."""
    try:
        bound = ip_address(bind)
    except ValueError:
        advice = "Give --bind one of this computer's, such as 192.168.1.20."
        raise InputError(f"{quoted(bind)} is not an IP address. {advice}") from None
    if not bound.is_unspecified:
        return [str(bound)]
    own = [each for each in _own_addresses() if each.version == bound.version]
    return [str(each) for each in likeliest_first(own)] or [bind]


def likeliest_first(addresses: Iterable[Address]) -> list[Address]:
    """Sort addresses, and leave out those that no tablet can use, unless there are no others."""
    addresses = list(dict.fromkeys(addresses))
    usable = [each for each in addresses if not (each.is_loopback or each.is_link_local)]
    return sorted(usable or addresses, key=_unlikeliness)


def with_port(address: str, port: int) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def _own_addresses() -> list[Address]:
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    # An IPv6 address comes with its flow and its scope.
    return [ip_address(each if isinstance(each, str) else each[0]) for each in found]


def _unlikeliness(address: Address) -> list[bool]:
    return [address not in network for network in _LIKELIEST_NETWORKS]
