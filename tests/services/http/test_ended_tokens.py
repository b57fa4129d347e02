"""A token that ends while its client is not reading never shows the seat's next player's cards."""

import socket

import pytest

from tests.support.servers import PATIENCE, wait_until
from tests.support.tables import HttpTable, ok

END_OF_CHUNKS = b"0\r\n\r\n"


def request(table, path, *headers):
    lines = (f"GET {table.path}{path} HTTP/1.1", "Host: table", f"Authorization: Bearer {table.tokens[0]}")
    return "\r\n".join((*lines, *headers, "", "")).encode()


def narrow_connection(api):
    connection = socket.socket()
    # Small segments keep the kernel's buffers small at the server's end too.
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(PATIENCE)
    connection.connect(("127.0.0.1", api.port))
    return connection


@pytest.mark.parametrize(
    ("path", "header", "gauge"),
    [
        ("/stream", "Accept: */*", "tablee_open_streams"),
        ("/stream", "Last-Event-ID: 1", "tablee_open_streams"),
        ("/stream", "Last-Event-ID: 9999", "tablee_open_streams"),
        ("?after=205&wait=30", "Accept: */*", "tablee_open_long_polls"),
    ],
)
def test_a_request_held_up_behind_an_unread_page_is_checked_again(lone_api, lone_http, path, header, gauge):
    table = HttpTable(lone_http, join=False)
    table.join()
    for _ in range(200):
        table.say(0, "\1" * 300)
    with narrow_connection(lone_api) as connection:
        page = request(table, "/events?limit=1000")
        connection.sendall(page + request(table, path, header, "Connection: close"))
        wait_until(lambda: f"{gauge} 1.0" in lone_http.get("/metrics").text, "the second request to begin")
        ok(table.post("leave", 0))
        table.join("Bob"), table.join("Cy")

        received = b""
        while not received.endswith(END_OF_CHUNKS) and (chunk := connection.recv(2**16)):
            received += chunk
            assert b"Bob" not in received
    assert received.count(b"HTTP/1.1 ") == 2
