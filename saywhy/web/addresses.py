"""Tells an address on this machine from one that others can reach."""

import ipaddress
from urllib.parse import urlsplit

from ciu.errors import SaywhyError

DEFAULT_PORT = 8000


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def host_of(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None


def page_url(url: str) -> str:
    """The address of the page, as links will give it."""
    if not url.startswith(("http://", "https://")) or not host_of(url) or set(url) & set("?# "):
        raise SaywhyError(f"{url!r} is not the address of a page. It should look like https://why.example.org.")
    return url.rstrip("/") + "/"
