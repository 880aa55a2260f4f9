"""Where this server is: its own addresses, and what goes before a path to make a link."""

import os
import re
import socket
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import urlsplit

import ifaddr
from cachetools.func import ttl_cache
from django.conf import settings
from django.http import HttpRequest

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
EVERY_INTERFACE = ("0.0.0.0", "::")
# `serve` puts its `--host` in this variable, for each of its processes.
LISTENING_ON = "SCOREKEEPER_LISTENING_ON"
# Holds the address that was chosen on the invite page, for every link that this browser makes.
ADDRESS_COOKIE = "scorekeeper_address"

# Containers, virtual machines and VPNs: first by their Unix names, then as Windows describes them.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge\d|veth|virbr|lx[cd]br|cni|vmnet|vboxnet|u?tun|tap|ppp|ipsec|wg|zt)"
    r"|virtual|vmware|hyper-v|wsl|vpn|tunnel|wireguard|wintun|tailscale|zerotier|hamachi|nordlynx"
    r"|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)
# A Mac laptop's Wi-Fi is en0.
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# Those of VirtualBox and of Tailscale, whatever their adapters are called.
_VIRTUAL_NETWORKS = (IPv4Network("192.168.56.0/24"), IPv4Network("100.64.0.0/10"))
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")


@ttl_cache(ttl=2)
def _adapters() -> list[ifaddr.Adapter]:
    """Asked again and again, since a laptop changes networks. It connects to nothing."""
    return list(ifaddr.get_adapters())


def lan_addresses() -> dict[str, str]:
    """IPv4 addresses with their adapters' names, the likeliest for a phone to reach first."""
    if not settings.OFFERS_OWN_ADDRESSES:
        return {}
    found = [
        (_unlikeliness(adapter, ip), ip.ip, ip.nice_name)
        for adapter in _adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    ]
    return {address: name for _, address, name in sorted(found)}


def _unlikeliness(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[bool, ...]:
    # On Windows `adapter.name` is a GUID. These two are its make and what the user calls it.
    names, address = (adapter.nice_name, ip.nice_name), IPv4Address(ip.ip)
    return (
        address.is_link_local,
        any(map(_VIRTUAL.search, names))
        or any(address in network for network in _VIRTUAL_NETWORKS)
        # A network of one address is the end of a tunnel.
        or ip.network_prefix == 32,
        not any(map(_WIRELESS.search, names)),
        address not in _HOME_NETWORKS,
    )


def local_name() -> str:
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


class WithOwnHosts(list[str]):
    """For `ALLOWED_HOSTS`: those listed, then whatever means this machine just now.

    Refusing the rest stops DNS rebinding. Django stops at the first host that matches.
    """

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        for adapter in _adapters():
            yield from (ip.ip if isinstance(ip.ip, str) else f"[{ip.ip[0]}]" for ip in adapter.ips)
        yield from (socket.gethostname().lower(), local_name())


def offered_addresses(request: HttpRequest) -> dict[str, str]:
    """Whoever runs the server works at localhost, which no phone can open. These stand for it."""
    if settings.PUBLIC_URL or os.environ.get(LISTENING_ON) not in EVERY_INTERFACE:
        return {}
    asked = urlsplit(request.build_absolute_uri("/"))
    return lan_addresses() if asked.hostname in LOOPBACK_NAMES else {}


def site_url(request: HttpRequest) -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if offered := offered_addresses(request):
        chosen = request.GET.get("address") or request.COOKIES.get(ADDRESS_COOKIE)
        address = chosen if chosen in offered else next(iter(offered))
        return f"{request.scheme}://{address}:{request.get_port()}"
    return f"{request.scheme}://{request.get_host()}"


def operators_link(path: str) -> str:
    """For a command, which has no request to say where the server is."""
    return (settings.PUBLIC_URL or "http://localhost:8000") + path
