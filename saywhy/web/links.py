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
from saywhy.asking.answerer import Answerer
from saywhy.letters.issued import Issue
from saywhy.letters.letter import Letter, issue_of
from saywhy.letters.writing.one_letter import letter_for
from saywhy.web.addresses import DEFAULT_PORT, host_of, is_loopback, page_url
from saywhy.web.decisions import Decisions
from saywhy.web.limits import LINK_DAYS, MOST_LINK_DAYS
from saywhy.web.storage.records import Record, Start, time_at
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
        if not (self.has_signed(token) and (claim := claim_in(token))):
            raise BadLink("This link isn't valid. Check that all of it was copied.")
        conversation, expires = claim
        if expires <= now:
            raise BadLink(f"This link expired on {expires.day} {expires:%B %Y}. You can ask for a new one.")
        return conversation

    def has_signed(self, token: str) -> bool:
        match = _TOKEN.fullmatch(token)
        return match is not None and hmac.compare_digest(match[4], self.signature(match[1]))

    def signature(self, claim: str) -> str:
        return hmac.digest(self._key, claim.encode(), "sha256")[:16].hex()


class LinkMinter:
    """Makes links to the page at `url`, whose server must use the same store.

    Without `url`, they lead to the first public address that the store was given, or else to this machine.
    """

    def __init__(self, answerer: Answerer, store: Store, url: str | None = None) -> None:
        self._project, self._dialogue, self._decisions = answerer.project, answerer.dialogue, Decisions(answerer, store)
        self._store, self.signer = store, Signer(store)
        self._url = page_url(url or store.setting(PUBLIC_URL) or f"http://127.0.0.1:{DEFAULT_PORT}")
        if not is_loopback(host_of(self._url)):
            store.settle(PUBLIC_URL, self._url)

    @property
    def fingerprint(self) -> str:
        """The same for the same address and store, and gives away neither."""
        return self.signer.signature(self._url)

    def sign(self, days: float = LINK_DAYS, conversation: str | None = None) -> SignedLink:
        """It leads nowhere until its conversation is stored."""
        if not 0 < days <= MOST_LINK_DAYS:
            raise SaywhyError(f"A link lasts for more than 0 days and at most {MOST_LINK_DAYS:,}, not {days:g}.")
        expires = (datetime.datetime.now(datetime.UTC) + datetime.timedelta(days)).replace(microsecond=0)
        conversation = conversation or secrets.token_hex(8)
        token = self.signer.sign(conversation, expires)
        # A browser sends nothing after the # to any server, so the token stays out of logs.
        return SignedLink(f"{self._url}#link={token}", token, conversation, expires)

    def mint(
        self,
        case: Case,
        audience: str = "layperson",
        *,
        days: float = LINK_DAYS,
        date: datetime.date | None = None,
        reference: str | None = None,
    ) -> tuple[SignedLink, Record]:
        """A link by itself. The decision and its letter go on record now."""
        link, start = self.sign(days), start_of(self._dialogue, self._dialogue.start(case, audience, "case"), date)
        return link, self._keep(link, start, self._decisions.issue(start.state, start.date, reference), reference)

    def letter_with_link(self, case: Case, audience: str, date: datetime.date | None, reference: str | None) -> Letter:
        link, start = self.sign(), start_of(self._dialogue, self._dialogue.start(case, audience, "case"), date)
        letter = letter_for(self._project, case, audience, date=start.date, link=link.url, reference=reference)
        self._keep(link, start, issue_of(letter), reference)
        return letter

    def _keep(self, link: SignedLink, start: Start, issue: Issue, reference: str | None) -> Record:
        reference = reference or (issue.issued.letter.reference if issue.issued.letter else None)
        record = Record(link.conversation, start, None, 0, reference, link.expires, issue.issued)
        self._store.add_links([(record, issue)])
        return record


def claim_in(text: str) -> tuple[str, datetime.datetime] | None:
    """The conversation and expiry of a link within a text. Its signature isn't checked."""
    match = _TOKEN.search(text)
    return (match[2], time_at(int(match[3], 16))) if match else None


def start_of(dialogue: Dialogue, state: State, date: datetime.date | None = None) -> Start:
    return Start(state, dialogue.study(state).prediction.outputs, date or datetime.date.today())
