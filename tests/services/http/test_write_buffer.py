import asyncio
from unittest.mock import Mock, call

import pytest

from services.http.write_buffer import BufferedTransport

pytestmark = pytest.mark.anyio


def buffered(waiting):
    transport = Mock(is_closing=lambda: False)
    return BufferedTransport(transport, waiting), transport


async def test_the_writes_of_one_turn_go_out_together_in_the_next():
    waiting = []
    (one, first), (other, second) = buffered(waiting), buffered(waiting)
    for transport, data in ((one, b"head"), (other, b"else"), (one, b"body")):
        transport.write(data)
    assert first.mock_calls == second.mock_calls == []
    await asyncio.sleep(0)
    assert (first.mock_calls, second.mock_calls) == ([call.write(b"headbody")], [call.write(b"else")])


async def test_closing_sends_what_is_held_first():
    buffer, transport = buffered([])
    buffer.write(b"last")
    buffer.close()
    await asyncio.sleep(0)
    assert transport.mock_calls == [call.write(b"last"), call.close()]


async def test_a_large_write_is_not_held_so_that_a_slow_reader_holds_its_writer_back():
    buffer, transport = buffered([])
    buffer.write(b"small")
    buffer.write(large := bytes(20_000))
    assert transport.mock_calls == [call.write(b"small" + large)]
