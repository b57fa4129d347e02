"""Requests that an ordinary client library would never send."""

import socket

import pytest

from tests.support.servers import PATIENCE
from tests.support.tables import HttpTable, headers, refusal


def raw(api, request):
    with socket.create_connection(("127.0.0.1", api.port), PATIENCE) as connection:
        connection.sendall(request)
        return connection.recv(1000)


def test_headers_that_never_end_are_refused(cluster):
    assert raw(cluster.api, b"GET /healthz HTTP/1.1\r\nx: " + b"a" * 66_000).startswith(b"HTTP/1.1 400 ")


def test_a_length_padded_with_zeros_is_still_a_length(cluster):
    request = b"POST /v1/games HTTP/1.1\r\ncontent-length: " + b"0" * 5000 + b"2\r\n\r\n{}"
    assert raw(cluster.api, request).startswith(b"HTTP/1.1 422 ")


@pytest.mark.parametrize("body", [b"", b"{"])
def test_a_wrong_id_or_token_is_reported_before_a_bad_action(http, body):
    table = HttpTable(http)

    def refused(path, token):
        return refusal(http.post(f"{path}/actions", content=body, headers=headers(token)))

    assert refused("/v1/games/nosuchgame", None) == (404, "no_such_game")
    assert refused(table.path, None) == (401, "bad_token")
    assert refused(table.path, table.tokens[0]) == (422, "invalid_request")
