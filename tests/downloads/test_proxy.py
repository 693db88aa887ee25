import socket

import pytest

from matchreel.downloads.proxy import is_public, open_proxy


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1"),
        *("169.254.169.254", "100.64.0.1", "224.0.0.1", "255.255.255.255", "::", "::1"),
        *("fe80::1%eth0", "fd00::1", "fec0::1", "ff02::1", "::ffff:10.0.0.1", "::10.0.0.1"),
        *("64:ff9b::7f00:1", "2002:a00:1::"),
    ],
)
def test_private_addresses(address):
    assert not is_public(address)


@pytest.mark.parametrize(
    "address", ["8.8.8.8", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"]
)
def test_public_addresses(address):
    assert is_public(address)


def test_the_proxy_tunnels_to_a_listed_host(site):
    site.link("hello", b"tunnelled")
    with (
        open_proxy({"127.0.0.1"}, 10_000) as proxy,
        socket.create_connection(proxy.server_address) as client,
    ):
        client.sendall(f"CONNECT {site.url.removeprefix('http://')} HTTP/1.1\r\n\r\n".encode())
        assert b"200" in client.recv(100)
        client.sendall(b"GET /hello HTTP/1.0\r\n\r\n")
        assert client.makefile("rb").read().endswith(b"tunnelled")
