"""Signed, expiring links. Each opens one conversation, about one case."""

import datetime
import hmac
import re
import secrets
from dataclasses import dataclass

from ciu.errors import SaywhyError
from ciu.inputs.cases import Case
from dialogue.conversation import Dialogue
from dialogue.state import State
from saywhy.web.addresses import DEFAULT_PORT, host_of, is_loopback, page_url
from saywhy.web.limits import LINK_DAYS, MOST_LINK_DAYS
from saywhy.web.storage.records import START, Start, as_json
from saywhy.web.storage.store import Store

PUBLIC_URL = "public url"
"""The store's setting that says links have gone out to an address that others can reach."""

# Format version, conversation, expiry and signature. It is all hex, so no mail program cuts off its end.
_TOKEN = re.compile(r"(1\.([0-9a-f]{16})\.([0-9a-f]{1,9}))\.([0-9a-f]{32})")


class BadLink(SaywhyError):
    pass


@dataclass(frozen=True)
class SignedLink:
    url: str
    token: str
    conversation: str
    expires: datetime.datetime


class Signer:
    """The key is made once and kept in the store, so every worker and command that shares it agrees."""

    def __init__(self, store: Store) -> None:
        self._key = store.settle("link key", secrets.token_hex(32)).encode()

    def sign(self, conversation: str, expires: datetime.datetime) -> str:
        claim = f"1.{conversation}.{int(expires.timestamp()):x}"
        return f"{claim}.{self.signature(claim)}"

    def conversation_of(self, token: str, now: datetime.datetime) -> str:
        match = _TOKEN.fullmatch(token)
        if not match or not hmac.compare_digest(match[4], self.signature(match[1])):
            raise BadLink("This link isn't valid. Check that all of it was copied.")
        expires = datetime.datetime.fromtimestamp(int(match[3], 16), datetime.UTC)
        if expires <= now:
            raise BadLink(f"This link expired on {expires.day} {expires:%B %Y}. Ask its sender for a new one.")
        return match[2]

    def signature(self, claim: str) -> str:
        return hmac.digest(self._key, claim.encode(), "sha256")[:16].hex()


class LinkMinter:
    """Makes links to the page at `url`, whose server must use the same store.

    Without `url`, they lead to the first public address that the store was given, or else to this machine.
    """

    def __init__(self, dialogue: Dialogue, store: Store, url: str | None = None) -> None:
        self._dialogue, self._store, self._signer = dialogue, store, Signer(store)
        self._url = page_url(url or store.setting(PUBLIC_URL) or f"http://127.0.0.1:{DEFAULT_PORT}")
        if not is_loopback(host_of(self._url)):
            store.settle(PUBLIC_URL, self._url)

    @property
    def fingerprint(self) -> str:
        """The same for the same address and store, and gives away neither."""
        return self._signer.signature(self._url)

    def mint(
        self,
        case: Case,
        audience: str = "layperson",
        *,
        days: float = LINK_DAYS,
        date: datetime.date | None = None,
        reference: str | None = None,
        row: int | None = None,
    ) -> SignedLink:
        """`date`, `reference` and `row` are those of the letter that will carry the link.

        The same letter for the same row gets the same conversation, so a run that is resumed leaves no spare one.
        """
        if not 0 < days <= MOST_LINK_DAYS:
            raise SaywhyError(f"A link lasts for more than 0 days and at most {MOST_LINK_DAYS:,}, not {days:g}.")
        expires = (datetime.datetime.now(datetime.UTC) + datetime.timedelta(days)).replace(microsecond=0)
        start = start_of(self._dialogue, self._dialogue.start(case, audience, "case"), date)
        letter = None if row is None else self._signer.signature(f"row {row} {reference} {as_json(START, start)}")[:16]
        record = self._store.add(start, reference=reference, link_expires=expires, id=letter)
        token = self._signer.sign(record.id, expires)
        # A browser sends nothing after the # to any server, so the token stays out of logs.
        return SignedLink(f"{self._url}#link={token}", token, record.id, expires)


def start_of(dialogue: Dialogue, state: State, date: datetime.date | None = None) -> Start:
    return Start(state, dialogue.study(state).prediction.outputs, date or datetime.date.today())
