"""Errors in the server's threads are logged, without flooding the terminal or telling secrets."""

import logging
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import requests

from scorekeeper import error_log
from scorekeeper.assembly import assemble
from scorekeeper.camera import camera_thread
from scorekeeper.camera.pipeline import Pipeline
from scorekeeper.teaching import misreads
from scorekeeper.web import certificate
from scorekeeper.web.server import Listener
from support.harness import jpeg, photo_of, until
from vision.frames.sources import Playback, Signal, Source

KEY = "the-key"


@pytest.fixture
def terminal(capsys, monkeypatch):
    """Return what has been logged so far. The log's clock stands still until a test moves `terminal.now`."""
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)  # so that it is put back after the test
    written = []

    def read():
        written.append(capsys.readouterr().err)
        return "".join(written)

    terminal = SimpleNamespace(read=read, now=0.0, open=lambda: error_log.log_to_the_terminal(lambda: KEY))
    monkeypatch.setattr(error_log, "time", SimpleNamespace(monotonic=lambda: terminal.now))
    return terminal


def test_each_failure_of_the_cameras_thread_is_logged_and_its_repeats_are_counted(tmp_path, monkeypatch, terminal):
    terminal.open()
    monkeypatch.setattr(camera_thread, "RESTART_S", 0.01)
    errors = []

    def fail(*_):
        errors.append(next_error)
        raise next_error

    monkeypatch.setattr(Pipeline, "process", fail)
    next_error, source, thread = KeyError("first"), Source("test"), assemble(tmp_path, "127.0.0.1").camera_thread
    source.push(photo_of([]))
    thread.watch(source)
    thread.start()
    try:
        until(lambda: len(errors) > 5)
        assert terminal.read().count("KeyError: 'first'") == 1
        next_error = ValueError("second")
        until(lambda: source.push(source.newest.image) or "ValueError: second" in terminal.read())
        until(lambda: source.push(source.newest.image) or errors.count(next_error) > 5)
        terminal.now += error_log.REPEAT_S
        until(lambda: source.push(source.newest.image) or "repeats since it was last logged" in terminal.read())
    finally:
        thread.stop()
    assert terminal.read().count("ValueError: second") == 2


def test_a_recording_that_cannot_be_played_to_its_end_is_logged(tmp_path, terminal):
    terminal.open()
    (path := tmp_path / "one-picture.jpg").write_bytes(jpeg(photo_of([])))
    playback = Playback(path)
    until(lambda: playback.after(playback.newest, 0.02) is None and playback.signal is Signal.ENDED)
    assert "'one-picture.jpg' could not be played to its end: not a video" in terminal.read()


def test_an_error_in_the_web_server_is_logged_without_the_key_or_a_cameras_password(terminal):
    terminal.open()

    def broken_app(environ, _):
        raise RuntimeError(f"{environ['QUERY_STRING']} rtsp://ann:s3cret@camera.test/live")

    listener, http = Listener(broken_app, "127.0.0.1", 0), requests.Session()
    http.trust_env = False
    assert http.get(f"http://127.0.0.1:{listener.listen()}/?key={KEY}", timeout=10).status_code == 500
    listener.stop()
    logged = terminal.read()
    assert "The web server failed" in logged and "RuntimeError" in logged
    assert KEY not in logged and "s3cret" not in logged


def test_an_error_that_ends_a_thread_is_logged_without_the_key_or_a_cameras_password(terminal):
    terminal.open()

    def fail():
        raise RuntimeError(f"{KEY} rtsp://ann:s3cret@camera.test/live")

    thread = threading.Thread(target=fail, name="import")
    thread.start()
    thread.join()
    logged = terminal.read()
    assert "The thread 'import' failed" in logged and "in fail" in logged and "RuntimeError" in logged
    assert KEY not in logged and "s3cret" not in logged


def test_a_failure_to_learn_a_corrected_card_is_logged_with_its_traceback(terminal):
    terminal.open()

    def learn():
        raise KeyError("red-5")

    with ThreadPoolExecutor(1) as worker:
        worker.submit(learn).add_done_callback(misreads._log_failure)
    logged = terminal.read()
    assert "A corrected card could not be learned" in logged and "in learn" in logged


def test_a_phone_that_refuses_the_certificate_or_hangs_up_is_no_error(tmp_path, terminal):
    terminal.open()
    listener = Listener(None, "127.0.0.1", 0, certificate.ensure(tmp_path))
    address = ("127.0.0.1", listener.listen())
    with pytest.raises(ssl.SSLError), socket.create_connection(address) as connection:
        ssl.create_default_context().wrap_socket(connection, server_hostname="localhost")
    for sent in (b"", b"\x16\x03", b"GET / HTTP/1.1\r\n\r\n"):
        with socket.create_connection(address) as connection:
            connection.sendall(sent)
    listener.stop()
    assert terminal.read() == ""
