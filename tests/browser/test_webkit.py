"""The main path in WebKit, which is Safari's engine. This build of it is recent, and says nothing of an old Safari."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from support.harness import PLAYERS, until

PROGRAMS = ["xvfb-run", "dbus-run-session", "WebKitWebDriver"]
DOUBLE_TAP_S = 0.43
CONTROL = """const [name] = arguments;
    return [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("a, button")].find((control) => {
        const label = control.ariaLabel ?? control.querySelector("[role=img]")?.ariaLabel ?? control.textContent;
        const fits = name.endsWith("…") ? label.startsWith(name.slice(0, -1)) : label === name;
        return fits && !control.disabled && control.offsetWidth;
    });"""
COLLECT_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class WebKitWindow:
    def __init__(self, driver):
        self.driver = driver
        self._patiently = WebDriverWait(driver, 20, 0.1, ignored_exceptions=[WebDriverException])

    def tap(self, *names):
        """As a `Tablet` does. A control may be drawn afresh between finding and tapping it."""

        def tapped(name):
            control = self.driver.execute_script(CONTROL, name)
            return control and not control.click()

        for name in names:
            self._patiently.until(lambda _, name=name: tapped(name), f"there is no {name}")
            time.sleep(DOUBLE_TAP_S)

    def sees(self, words):
        self._patiently.until(lambda _: words in self.driver.find_element(By.TAG_NAME, "main").text, f"no {words}")

    def photograph(self, screen):
        if folder := os.environ.get("UNO_SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder) / f"webkit-{screen}.png")


@pytest.fixture
def webkit(tmp_path):
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {missing[0]} on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "dbus-run-session", "WebKitWebDriver", f"--port={port}"]
    own_home = {name: str(tmp_path) for name in ("HOME", "TMPDIR", "XDG_RUNTIME_DIR")}
    started = psutil.Popen(command, env=os.environ | own_home, stdout=subprocess.DEVNULL)
    try:
        until(lambda: is_listening(port))
        direct = ClientConfig(f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": "direct"}))
        with webdriver.Remote(RemoteConnection(client_config=direct), options=webdriver.WebKitGTKOptions()) as driver:
            driver.set_window_size(1024, 768)
            yield WebKitWindow(driver)
    finally:
        for process in (*started.children(recursive=True), started):
            with suppress(psutil.NoSuchProcess):
                process.terminate()
        started.wait()


def test_a_game_from_the_names_to_the_winner(serve, webkit):
    server, driver = serve(), webkit.driver
    driver.get(server.url)
    driver.execute_script(COLLECT_ERRORS)
    webkit.sees("Who is playing?")
    for name in PLAYERS:
        driver.find_element(By.CSS_SELECTOR, ".start form input:not([type=radio])").send_keys(name)
        webkit.tap("Add")
    webkit.photograph("start")
    webkit.tap("Start")
    webkit.sees("Cy deals")

    webkit.tap("Add a card", "green 6")
    until(lambda: driver.execute_script(CONTROL, "Top card: green 6…"))
    card, room = (driver.find_element(By.CSS_SELECTOR, one).rect for one in (".top .card", ".centre"))
    assert room["height"] / 2 < card["height"] < room["height"]
    webkit.photograph("play")
    webkit.tap("Add a card", "red 9")
    webkit.sees("A red 9 can't go on a green 6.")
    webkit.photograph("alarm")
    webkit.tap("Taken back")
    until(lambda: server.state["top"] == "green-6")

    webkit.tap("Ben went out…", *"500")
    webkit.photograph("count")
    webkit.tap("Confirm")
    webkit.sees("Ben wins!")
    webkit.photograph("win")
    assert server.state["scores"] == {"Ann": 0, "Ben": 500, "Cy": 0}
    assert driver.execute_script("return errors") == []
