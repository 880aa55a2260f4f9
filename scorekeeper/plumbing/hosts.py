"""This machine's own addresses and names, found without connecting to anything."""

import socket
from ipaddress import ip_address

import ifaddr

# Bridges for containers and virtual machines, which a phone cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun")


def lan_addresses() -> list[str]:
    """IPv4 addresses that other machines might reach, the likeliest for a home network first."""
    found = [
        (adapter.name.startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip_address(ip.ip).is_loopback
    ]
    return [address for *_, address in sorted(found)]


def local_name() -> str:
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


def own_hosts() -> list[str]:
    """Every `Host` that means this machine. Refusing the rest stops DNS rebinding."""
    addresses = [
        ip.ip if isinstance(ip.ip, str) else f"[{ip.ip[0]}]"
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    names = ["localhost", socket.gethostname().lower(), local_name()]
    return list(dict.fromkeys([*names, "127.0.0.1", "[::1]", *addresses]))
