"""The guard on outbound addresses: what someone else names must not lead into the operator's own network."""

import ipaddress
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network

from ..core.errors import ProviderError, UsageError
from ..core.settings import Settings

Address = IPv4Address | IPv6Address
# These carry an IPv4 address in their last 32 bits, and lead to it: mapped, and translated by NAT64.
_CARRYING_IPV4 = (IPv6Network("::ffff:0:0/96"), IPv6Network("64:ff9b::/96"))
_GLOBAL_UNICAST = IPv6Network("2000::/3")


class RefusedAddressError(ProviderError):
    """An address may not be reached. Nothing was sent to it."""


@dataclass(frozen=True)
class AddressGuard:
    """Passes public addresses, and the networks and host names that the operator has allowed."""

    networks: tuple[IPv4Network | IPv6Network, ...] = ()
    hosts: frozenset[str] = frozenset()

    @classmethod
    def of(cls, settings: Settings) -> "AddressGuard":
        networks, hosts = [], set()
        for entry in settings.allowed_addresses.replace(",", " ").split():
            try:
                networks.append(ipaddress.ip_network(entry, strict=False))
            except ValueError:
                if {"/", ":", "*"} & set(entry):
                    raise UsageError(
                        f"EVIGRAPH_ALLOWED_ADDRESSES has {entry}, which is no host name, address or network."
                    ) from None
                hosts.add(_plain(entry))
        return cls(tuple(networks), frozenset(hosts))

    def addresses_of(self, host: str) -> list[str]:
        """Connect to one of these and not to the name, which could resolve to another the next time.

        Raises OSError if the name is unknown.
        """
        addresses = resolve(host)
        if _plain(host) not in self.hosts and not all(map(self.passes, addresses)):
            raise RefusedAddressError(
                f"{host} is a private or loopback address. "
                "The server's operator can allow it in EVIGRAPH_ALLOWED_ADDRESSES."
            )
        return addresses

    def passes(self, address: str) -> bool:
        target = _destination(ipaddress.ip_address(address))
        return _is_public(target) or any(target in network for network in self.networks)


def resolve(host: str) -> list[str]:
    """Look up a host's addresses. This also turns forms such as 0x7f.1 into the usual one."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def _destination(address: Address) -> Address:
    if isinstance(address, IPv4Address):
        return address
    if any(address in network for network in _CARRYING_IPV4):
        return IPv4Address(address.packed[-4:])
    return address.sixtofour or address


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address) and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast


def _plain(host: str) -> str:
    return host.lower().rstrip(".")
