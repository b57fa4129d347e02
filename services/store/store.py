"""Reading and appending to games' streams."""

import asyncio
import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from domain.errors import Unreadable
from services.store import keys
from services.store.entries import Entry
from services.store.indexes import IndexChange
from services.store.link import Argument, CommandRefused, Link, Script, StoreUnavailable
from services.store.source import RedisSource

_APPEND = Script("append.lua")


class Claim(NamedTuple):
    """A create's idempotency key, which no other game may take for a while."""

    key_hash: str
    lifetime_ms: int


class AlreadyClaimed(Exception):
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id


class Store:
    def __init__(self, source: RedisSource) -> None:
        self.source = source
        self.link = Link(source)
        # Marks this process's notices, so that it need not read back what it has just written.
        self.origin = secrets.token_hex(4)

    async def read(self, game_id: str, start: int = 0) -> list[Entry]:
        """The steps that end at version `start` or later. None at all if there is no such game."""
        try:
            rows = await self.link.call("XRANGE", keys.stream(game_id), start, "+")
            return [Entry(int(id_[:-2]), fields[1].decode(), fields[3], fields[5]) for id_, fields in rows]
        except (IndexError, ValueError) as error:
            raise Unreadable("its stream has an entry that is not a step") from error
        except CommandRefused as error:
            if "WRONGTYPE" in str(error):
                raise Unreadable("its key does not hold a stream") from error
            raise

    async def append(
        self,
        game_id: str,
        expected_stamp: str,
        entries: Sequence[Entry],
        changes: Sequence[IndexChange],
        claim: Claim | None = None,
    ) -> bool:
        """Writes all, or returns False if the stream does not end at this stamp (empty for a new game)."""
        stream = keys.stream(game_id)
        script_keys = [stream, keys.ATTEMPTS, keys.claim(claim.key_hash) if claim else stream]
        arguments: list[Argument] = [
            game_id,
            expected_stamp,
            claim.lifetime_ms if claim else 0,
            keys.CHANGES,
            f"{game_id} {self.origin}",
        ]
        for key, member, score in changes:
            script_keys.append(key)
            arguments += (member, "" if score is None else score)
        for version, stamp, events, private in entries:
            arguments += (f"{version}-0", stamp, events, private)
        try:
            reply = await self.link.run(_APPEND, script_keys, arguments)
        except CommandRefused:
            # Raises Unreadable if the stream itself is what Redis objects to.
            await self.read(game_id)
            raise
        except StoreUnavailable:
            # The write may yet land, and this process must then hear of it like any other.
            self.origin = secrets.token_hex(4)
            raise
        if isinstance(reply, bytes):
            raise AlreadyClaimed(reply.decode())
        return bool(reply)

    async def listed(self, shelves: Iterable[tuple[str, str]], before: str | None, limit: int) -> list[str]:
        """Lobby positions, newest first, from the lists of some pairs of game and status."""
        newest = "+" if before is None else f"({before}"
        pages = await asyncio.gather(
            *(
                self.link.call("ZREVRANGEBYLEX", keys.lobby(*shelf), newest, "-", "LIMIT", 0, limit)
                for shelf in shelves
            )
        )
        return sorted({position.decode() for page in pages for position in page}, reverse=True)[:limit]

    async def ping(self) -> None:
        await self.link.call("PING")

    async def close(self) -> None:
        await self.link.close()
