"""Who is asking: the owner, or the holder of a link to one conversation."""

import hmac
from dataclasses import dataclass
from datetime import UTC, datetime

from fastapi import HTTPException, Request

from saywhy.web.addresses import host_of, is_loopback
from saywhy.web.links import PUBLIC_URL, BadLink, Signer
from saywhy.web.storage.store import Store

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


@dataclass(frozen=True)
class Visitor:
    conversation: str | None = None
    """The only one that a link holder may use; None for the owner."""

    @property
    def is_owner(self) -> bool:
        return self.conversation is None


class Gate:
    def __init__(self, store: Store, owner_token: str | None) -> None:
        self._store, self._signer, self._owner_token = store, Signer(store), owner_token

    def admit(self, request: Request, token: str | None) -> Visitor:
        if token is None:
            self._require_own_machine(request)
            return Visitor()
        if self._owner_token and hmac.compare_digest(token.encode(), self._owner_token.encode()):
            return Visitor()
        try:
            conversation = self._signer.conversation_of(token, datetime.now(UTC))
        except BadLink as error:
            raise _unauthorised(str(error) if token.startswith("1.") else "That token isn't valid.") from None
        if self._store.is_revoked(conversation):
            raise _unauthorised("This link has been withdrawn.")
        return Visitor(conversation)

    def _require_own_machine(self, request: Request) -> None:
        """With no token set, the owner is whoever sits at this machine: not a proxy, nor a site open in a browser."""
        if self._owner_token:
            raise _unauthorised("This needs the owner's token, or a link.")
        headers, host = request.headers, request.headers.get("host", "")
        is_local = request.client is not None and is_loopback(request.client.host) and is_loopback(host_of(f"//{host}"))
        is_own_page = headers.get("origin", f"http://{host}") == f"http://{host}"
        is_own_page &= headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if not is_local or not is_own_page or any(name in headers for name in _PROXY_HEADERS):
            raise HTTPException(403, "Without a token, only the server's own machine and page are answered.")
        # A proxy needn't announce itself, so public links mean that any request may be a stranger's.
        if self._store.setting(PUBLIC_URL):
            raise HTTPException(403, "Links to a public address exist. Restart the server with SAYWHY_TOKEN set.")


def _unauthorised(message: str) -> HTTPException:
    return HTTPException(401, message, headers={"WWW-Authenticate": "Bearer"})
