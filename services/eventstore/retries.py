"""Recognising a repeated request, and giving it the same token again. Only hashes are ever stored."""

import hmac
import secrets
from binascii import b2a_base64
from hashlib import sha256
from typing import NamedTuple

import orjson

from domain.errors import Refusal
from services.eventstore.entries import salt_of

_URL_SAFE = bytes.maketrans(b"+/", b"-_")


def new_stamp() -> str:
    return _as_text(secrets.token_bytes(12))


def new_proof() -> str:
    """Takes the place of an idempotency key that the client did not send."""
    return secrets.token_urlsafe(32)


def token_from(proof: str, stamp: str) -> str:
    """A token that only the holder of `proof` can be given again, from the stamp of the step that made it."""
    return hmac.digest(proof.encode(), salt_of(stamp).encode(), "sha256")[:24].hex()


def fingerprint(text: str | bytes) -> str:
    digest = sha256(text.encode() if isinstance(text, str) else text).digest()
    return _as_text(digest[:15])


class RetryKey(NamedTuple):
    """Hashes that recognise a request when it comes again."""

    key: str
    body: str

    @classmethod
    def of(cls, owner: str, key: str | None, route: str, body: object = None) -> "RetryKey | None":
        if key is None:
            return None
        request = orjson.dumps([route, body], option=orjson.OPT_SORT_KEYS)
        return cls(fingerprint(f"{owner} {key}"), fingerprint(request))

    def require_same_request(self, body: str | None) -> None:
        """With no hash to compare, the key alone decides."""
        if body is not None and body != self.body:
            raise Refusal(
                "idempotency_key_reused",
                "This Idempotency-Key was used for another request. Send a new key with each new request.",
            )


class Receipt(NamedTuple):
    """Where a stream stood when a request added no step to it. An erasure removes the request's hash."""

    version: int
    body: str | None = None

    def __bytes__(self) -> bytes:
        return f"{self.version} {self.body}".encode()

    @classmethod
    def read(cls, stored: bytes) -> "Receipt":
        version, *body = stored.decode().split()
        return cls(int(version), *body)


def _as_text(data: bytes) -> str:
    return b2a_base64(data, newline=False).translate(_URL_SAFE).decode()
