from ipaddress import ip_network

import pytest

from services.limits.addresses import client_address

PROXIES = [ip_network("10.0.0.0/8"), ip_network("fd00::/8")]


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", [], "192.0.2.1"),
        ("192.0.2.1", ["192.0.2.9"], "192.0.2.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["192.0.2.9"], "192.0.2.9"),
        ("10.0.0.1", ["198.51.100.1, 192.0.2.9, 10.0.0.2"], "192.0.2.9"),
        ("10.0.0.1", ["198.51.100.1", "192.0.2.9"], "192.0.2.9"),
        ("10.0.0.1", ["10.0.0.3, 10.0.0.2"], "10.0.0.3"),
        ("10.0.0.1", ["192.0.2.9:4711"], "192.0.2.9"),
        ("10.0.0.1", ["192.0.2.9, é"], "10.0.0.1"),
        ("::ffff:10.0.0.1", ["::ffff:192.0.2.9"], "192.0.2.9"),
        ("fd00::1", ["[2001:db8:0:1::7]:4711"], "2001:db8:0:1::/64"),
        ("2001:db8:0:1:a:b:c:d", [], "2001:db8:0:1::/64"),
        ("fe80::1%eth0", [], "fe80::/64"),
        (None, ["192.0.2.9"], "unknown"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_not_a_trusted_proxy(peer, forwarded, address):
    scope = {
        "client": peer and (peer, 1),
        "headers": [(b"x-forwarded-for", each.encode()) for each in forwarded],
    }
    assert client_address(scope, PROXIES) == address
