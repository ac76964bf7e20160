"""Claims a port, with a plain message if it is taken."""

import socket

from dialogue.rasa.errors import RasaError

LOOPBACK = "127.0.0.1"


def listen(host: str, port: int) -> socket.socket:
    """Port 0 means any free one."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (")[0]
        raise RasaError(f"Can't listen on port {port} of {host}: {reason}.") from None


def url_of(listener: socket.socket) -> str:
    """Where this machine reaches a listener."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
