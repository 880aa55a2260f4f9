"""Which address phones are given. The adapters are made up, and nothing is bound or contacted."""

import re

import pytest
import segno
from ifaddr import IP, Adapter

from scorekeeper.operations.management.commands import play, serve
from scorekeeper.plumbing import addresses
from tests.fixtures.api import Api

GUID = "{846EE342-7039-11DE-9D20-806E6F6E6963}"


def unix(name, address, prefix=24):
    return Adapter(name, name, [IP(address, prefix, name)])


def windows(make, name, address):
    return Adapter(GUID, make, [IP(address, 24, name)])


@pytest.fixture
def join(monkeypatch):
    """Puts the laptop on these networks."""
    monkeypatch.setenv(addresses.LISTENING_ON, "0.0.0.0")

    def use(*adapters):
        monkeypatch.setattr("ifaddr.get_adapters", lambda: [unix("lo", "127.0.0.1"), *adapters])
        addresses._adapters.cache_clear()

    yield use
    addresses._adapters.cache_clear()


@pytest.mark.parametrize(
    "real",
    [
        unix("wlp3s0", "172.31.0.9"),
        unix("en0", "172.31.0.9"),
        unix("enp2s0", "172.31.0.9"),
        windows("Intel(R) Wi-Fi 6 AX201 160MHz", "Беспроводная сеть", "172.31.0.9"),
        windows("Realtek PCIe GbE Family Controller", "Ethernet", "172.31.0.9"),
    ],
)
def test_a_real_network_comes_before_every_other(join, real):
    others = [
        unix("docker0", "172.17.0.1"),
        unix("virbr0", "192.168.122.1"),
        unix("bridge100", "192.168.64.1"),
        unix("utun4", "10.8.0.2"),
        unix("office", "10.9.0.2", 32),
        unix("eth9", "100.101.102.103"),
        windows("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.20.0.1"),
        windows("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.99.1"),
        windows("Microsoft Wi-Fi Direct Virtual Adapter", "Local Area 2", "192.168.137.1"),
        windows("TAP-Windows Adapter V9", "Ethernet 3", "10.7.0.2"),
        windows("WireGuard Tunnel", "home", "192.168.2.2"),
        windows("Qualcomm Wireless Adapter", "Wi-Fi 2", "169.254.3.4"),
    ]
    join(*others, real)
    ranked = list(addresses.lan_addresses())
    assert (ranked[0], ranked[-1], len(ranked)) == ("172.31.0.9", "169.254.3.4", len(others) + 1)


def test_wifi_comes_before_a_cable(join):
    join(unix("eth0", "192.168.1.2"), unix("wlan0", "10.0.0.7"))
    assert list(addresses.lan_addresses()) == ["10.0.0.7", "192.168.1.2"]


@pytest.fixture
def invite(db, settings):
    """Opens the invite page at localhost, and gives its link's origin and the page."""
    # Django's test set-up has made a plain list of it.
    settings.ALLOWED_HOSTS = addresses.WithOwnHosts(["localhost"])
    api = Api()
    api.client.defaults["HTTP_HOST"] = "localhost:8000"
    game = api.start()
    for role in ("viewer", "scorer"):
        game.post("/links", {"role": role})

    def show(query=""):
        token = {"Authorization": f"Bearer {game.tokens['scorer']}"}
        page = api.client.get(f"{game.path}/share{query}", headers=token, SERVER_PORT="8000").text
        return re.search(r'value="(http://[^/]+)/join', page)[1], page

    return show


def test_on_another_network_the_server_answers_to_its_new_code(join, invite, client):
    def status_at(host):
        return client.get("/healthz", headers={"Host": f"{host}:8000"}).status_code

    for here, there in (("192.0.2.5", "198.51.100.7"), ("198.51.100.7", "192.0.2.5")):
        join(unix("wlan0", here))
        assert invite()[0] == f"http://{here}:8000"
        assert (status_at(here), status_at(there), status_at("cards.test")) == (200, 400, 400)


def test_the_invite_page_offers_the_other_addresses_and_remembers_the_choice(join, invite):
    join(unix("wlan0", "192.0.2.5"), unix("eth0", "198.51.100.7"))
    origin, page = invite("?role=scorer")
    assert origin == "http://192.0.2.5:8000"
    assert 'href="?role=scorer&amp;address=198.51.100.7"' in page
    assert invite("?address=cards.test")[0] == "http://192.0.2.5:8000"
    assert invite("?address=198.51.100.7")[0] == invite()[0] == "http://198.51.100.7:8000"

    join(unix("wlan0", "203.0.113.9"))
    origin, page = invite()
    assert origin == "http://203.0.113.9:8000"
    assert "address=" not in page


def test_a_containers_own_address_is_in_no_code(join, invite, settings):
    join(unix("eth0", "172.30.83.130"))
    settings.OFFERS_OWN_ADDRESSES = False
    origin, page = invite()
    assert origin == "http://localhost:8000"
    assert "works only on this computer" in page
    assert "172.30" not in serve.banner("0.0.0.0", 8000, in_colour=False)


def test_play_serves_the_network_and_mentions_the_firewall(join):
    join(unix("wlan0", "192.0.2.5"))
    options = play.Command().create_parser("scorekeeper", "play").parse_args([])
    assert options.host == "0.0.0.0"
    text = serve.banner(options.host, options.port, in_colour=False)
    assert "http://192.0.2.5:8000" in text
    assert "firewall" in text
    assert "\x1b" not in text


def test_the_terminals_code_is_dark_on_light_whatever_the_terminals_colours(join):
    join(unix("wlan0", "192.0.2.5"))
    text = serve.banner("0.0.0.0", 8000, in_colour=True)
    # In xterm's palette, 231 is white and 16 is black.
    lines = re.findall("^\x1b\\[38;5;231;48;5;16m(.*)\x1b\\[0m$", text, re.MULTILINE)
    dark = [[each not in white for each in line] for line in lines for white in ("█▀", "█▄")]
    code = [list(row) for row in segno.make_qr("http://192.0.2.5:8000").matrix_iter(border=2)]
    assert dark[: len(code)] == code
