"""This computer's addresses, and which of them a tablet is likeliest to reach."""

import ipaddress
import re

import ifaddr

# Linux and macOS name an adapter by a short prefix, and Windows by its driver's description.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|vir|vm|vbox|vnic|lx[cd]|podman|cni|u?tun|tap|ppp|ipsec|wg|zt|feth|awdl|llw)"
    r"|virtual|hyper-v|tunnel|vpn|wintun|wireguard|tailscale|zerotier|nordlynx|bluetooth|loopback",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def in_a_link(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _flaws(adapter: str, host: str) -> tuple[bool, ...]:
    """The worst first."""
    address = ipaddress.ip_address(host)
    return (
        address.is_loopback,
        address.is_link_local,
        address.version == 6,
        bool(VIRTUAL.search(adapter)),
        host.endswith(".1"),  # at home that is the router's, so this is a network of the computer's own making
        not WIRELESS.search(adapter),
        not host.startswith("192.168."),
        not address.is_private,
    )


def own_addresses() -> list[str]:
    """Return them all, the likeliest first."""
    pairs = [
        (a.nice_name, ip.ip if isinstance(ip.ip, str) else ip.ip[0]) for a in ifaddr.get_adapters() for ip in a.ips
    ]
    return [host for _, host in sorted(pairs, key=lambda pair: _flaws(*pair))]


def within_reach(served_on: str) -> list[str]:
    """Return those that are worth trying from another device, when `served_on` is what `--host` said."""
    if served_on not in ("0.0.0.0", "::"):
        return [served_on]
    served = [ipaddress.ip_address(host) for host in own_addresses() if ":" in served_on or ":" not in host]
    outward = [address for address in served if not address.is_loopback]
    # Windows gives a link-local address to each adapter that is not connected, but so does a network with no router.
    likely = [one for one in outward if not one.is_link_local] or [one for one in outward if one.version == 4]
    return list(map(str, likely))
