"""What differs on a Mac or a Windows laptop, tried against stand-ins."""

import ctypes
import mimetypes
import os
import platform
import re
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import cv2
import ifaddr
import numpy as np
import pytest
import segno

from scorekeeper.assembly import assemble
from scorekeeper.commands import qr_code
from scorekeeper.commands.serve import print_links
from scorekeeper.session import keep_awake
from scorekeeper.web.app import create_app
from support.harness import jpeg, photo_of, rows, uno

WIFI = "10.0.0.23"
LINK = "http://192.168.178.123:8500/?key=Zm9vYmFyLWJhei1xdXV4LTEy"


@pytest.fixture
def services(tmp_path):
    return replace(assemble(tmp_path, "0.0.0.0"), port=8500)


def with_adapters(monkeypatch, *adapters):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=(host, 0, 0) if ":" in host else host)])
        for name, host in (("lo", "127.0.0.1"), *adapters)
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize(("real", "other", "address"), [
    ("en0", "bridge100", "192.168.64.1"),
    ("en7", "bridge100", "192.168.2.5"),
    ("en0", "utun4", "192.168.7.2"),
    ("Intel(R) Wi-Fi 6 AX201 160MHz", "Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.4"),
    ("Realtek PCIe GbE Family Controller", "WireGuard Tunnel", "192.168.7.2"),
    ("Realtek PCIe GbE Family Controller", "Hyper-V Virtual Ethernet Adapter", "192.168.80.9"),
    ("Qualcomm QCA9377 802.11ac Wireless Adapter", "Some new product", "192.168.7.2"),
    ("enp3s0", "a-network-of-its-own", "192.168.122.1"),
    ("wlp2s0", "docker0", "172.17.0.1"),
])  # fmt: skip
def test_the_homes_own_network_comes_first_and_the_other_is_offered(monkeypatch, services, real, other, address):
    with_adapters(monkeypatch, (other, address), (real, "fe80::1"), ("Bluetooth", "169.254.3.4"), (real, WIFI))
    assert services.addresses() == [WIFI, address]


def test_the_terminal_offers_the_other_addresses(monkeypatch, services, capsys):
    with_adapters(monkeypatch, ("bridge100", "192.168.64.1"), ("en0", WIFI))
    print_links(services, "http://localhost:8500/")
    said = capsys.readouterr().out
    assert f"open http://{WIFI}:8500/?key=" in said and "does not open, try http://192.168.64.1:8500\n" in said


def test_a_computer_on_no_network_offers_no_address(monkeypatch, services, capsys):
    with_adapters(monkeypatch, ("lo0", "fe80::1"))
    print_links(services, "http://localhost:8500/")
    assert "No other device can reach" in capsys.readouterr().out


def in_macos_terminal(text, paper, ink):
    """Draw cells of 8 by 17 pixels, in which a block character falls short of the lines above and below."""
    lines = text.splitlines()
    window = np.full((17 * len(lines) + 40, 8 * 90), paper, np.uint8)
    for row, line in enumerate(lines):
        back, front, column = paper, ink, 2
        for colours, char in re.findall(r"\x1b\[([\d;]+)m|(.)", line):
            if colours:
                _, _, behind, _, _, before = (colours.split(";") * 6)[:6]
                back, front = (paper, ink) if colours == "0" else (255 * (one == "231") for one in (behind, before))
                continue
            cell = window[20 + 17 * row :, 8 * column :][:17, :8]
            cell[:] = back
            cell[{" ": slice(0), "▀": slice(2, 9), "▄": slice(9, 16), "█": slice(2, 16)}[char]] = front
            column += 1
    return window


@pytest.mark.parametrize("lines", [24, 50])
@pytest.mark.parametrize(("paper", "ink"), [(255, 0), (30, 220)], ids=["light", "dark"])
def test_the_terminals_qr_code_scans_in_any_theme(lines, paper, ink):
    text = qr_code.render(segno.make(LINK, error="l"), os.terminal_size((80, lines)))
    assert cv2.QRCodeDetector().detectAndDecode(in_macos_terminal(text, paper, ink))[0] == LINK
    assert len(text.splitlines()) < lines
    assert ("▄" in text) == (lines == 24)  # blocks only where there is no room for anything better


@pytest.mark.parametrize(("system", "screen_stays_on"), [("Windows", True), ("Darwin", False)])
def test_the_screen_is_kept_on_only_where_modern_standby_sleeps_without_it(monkeypatch, system, screen_stays_on):
    """wakepy takes itself to be on Windows either way, so that what it is asked for shows."""
    import wakepy.core

    asked = []

    def set_thread_execution_state(flags):
        asked.append(flags)
        return 0x80000000

    kernel = SimpleNamespace(SetThreadExecutionState=set_thread_execution_state)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    for module in [one for name, one in sys.modules.items() if name.startswith("wakepy")]:
        if hasattr(module, "CURRENT_PLATFORM"):
            monkeypatch.setattr(module, "CURRENT_PLATFORM", type(wakepy.core.CURRENT_PLATFORM).WINDOWS)
    monkeypatch.setattr(platform, "system", lambda: system)
    with keep_awake._inhibitor():
        assert [(bool(flags & 1), bool(flags & 2)) for flags in asked] == [(True, screen_stays_on)]
    assert asked[-1] & 3 == 0


def test_every_static_file_has_its_type_whatever_the_registry_says(monkeypatch, services):
    registry = mimetypes.MimeTypes()
    for suffix in list(registry.types_map[True]):
        registry.add_type("text/plain", suffix)
    monkeypatch.setattr(mimetypes, "_db", registry)
    app = create_app(services)
    static, served = Path(app.static_folder), {}
    for path in static.rglob("*.*"):
        with app.test_client().get(f"/static/{path.relative_to(static).as_posix()}") as answer:
            served[path.suffix] = answer.mimetype
    assert {".css": "text/css", ".js": "text/javascript", ".mp4": "video/mp4"}.items() <= served.items()
    assert not {"text/plain", "application/octet-stream"} & set(served.values())


def test_scan_and_learn_expand_the_wildcards_that_powershell_leaves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := Path("Cards [2024]")).mkdir()
    for card in ("red-5", "blue-7"):
        (folder / f"{card}.jpg").write_bytes(jpeg(photo_of([card], seed=1)))
    for name in ("hand[1].jpg", "hand1.jpg"):
        Path(name).write_bytes((folder / "red-5.jpg").read_bytes())
    done = uno("scan", folder / "*.jpg", "hand[1].jpg", "*.png", "--json")
    assert [Path(row["file"]).name for row in rows(done.stdout)] == ["blue-7.jpg", "red-5.jpg", "hand[1].jpg"]
    assert (done.returncode, done.stderr.partition(".png")[0]) == (2, "uno: *")
    done = uno("learn", "ours", folder / "*-?.jpg", "--data-dir", "data", "--json")
    assert [(row["card"], row["learned"]) for row in rows(done.stdout)] == [("blue-7", True), ("red-5", True)]
