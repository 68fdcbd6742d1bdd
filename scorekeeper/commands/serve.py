"""`uno` and `uno demo`: puts the parts together, and runs until it is interrupted."""

import signal
import sys
import tempfile
import threading
import time
import webbrowser
from argparse import Namespace
from contextlib import ExitStack, suppress
from pathlib import Path

from vision.frames import webcams

from ..camera.camera_choice import PHONE, CameraChooser
from ..camera.camera_thread import CameraThread
from ..game.events import Event, Kind, SeatFields, SettingsFields
from ..session.game_session import GameSession
from ..session.keep_awake import stay_awake
from ..storage import folder
from ..storage.journal import Journal
from ..storage.pictures import Pictures
from ..web.access import Access
from ..web.app import create_app
from ..web.server import Listener
from ..web.services import Services
from . import qr_code
from .chosen import data_folder
from .terminal import plain

DEMO_CLIP = Path(__file__).parents[1] / "demo.mp4"
DEMO_PLAYERS = ("Ann", "Ben", "Cy")
DEMO_HAND = 3  # so that its round fits in a minute
DEMO_AGAIN_S = 40.0  # time to score the leftovers before the round is played again


def greet(services: Services, local: str) -> None:
    print(f"On this computer: {local}")
    links = [services.link(address) for address in services.addresses()]
    if not links:
        print("No other device can reach this address, so there is no link for a tablet.")
        return
    first, *others = (link.partition("/?")[0] for link in links)
    print(f"On a tablet on the same Wi-Fi, scan the QR code or open {links[0]}")
    qr_code.show(links[0])
    print(f"If it cannot scan, open {first} and type {services.access.code}")
    if others:
        print(f"If that does not open, try {' or '.join(others)}")


def _run(args: Namespace, path: Path, demo: bool) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as closing, suppress(KeyboardInterrupt):
        closing.enter_context(folder.claimed(path))
        session = GameSession(Journal(path / "games.sqlite"), Pictures(path))
        closing.callback(session.lock.acquire, timeout=1)  # lets a write finish, and no other begin
        if demo:
            settings = SettingsFields(turns=True, hand_size=DEMO_HAND)
            session.submit(Event(Kind.GAME, seats=SeatFields(players=DEMO_PLAYERS), settings=settings))
            session.announce(demo=True)
        watcher = CameraThread(session, names_known=demo)
        cameras = (
            CameraChooser(watcher, path, str(DEMO_CLIP), DEMO_AGAIN_S)
            if demo
            else CameraChooser(watcher, path, args.camera)
        )
        services = Services(path, session, watcher, cameras, Access(path, args.allow_host), args.host)
        if args.new_key:
            services.access.replace_key()
        app = create_app(services)
        services.port = Listener(app, args.host, args.port).listen()
        here = args.host in ("0.0.0.0", "::", "127.0.0.1", "localhost")
        local = f"http://localhost:{services.port}/" if here else services.link(args.host)
        greet(services, local)
        sys.stdout.flush()
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=(local,), daemon=True).start()

        watcher.start()
        closing.callback(watcher.stop)
        cameras.open_first()
        if cameras.chosen == PHONE:
            services.open_for_phone(app)
        print(plain(cameras.outcome()))
        print("Press Ctrl-C to stop." if demo else f"Games are saved in {path}. Press Ctrl-C to stop.", flush=True)
        stopped = threading.Event()
        awake = threading.Thread(target=stay_awake, args=(session, stopped), daemon=True, name="awake")
        awake.start()
        closing.callback(awake.join, 0.5)
        closing.callback(stopped.set)
        while True:
            time.sleep(0.5)  # unlike waiting on a lock, sleeping is interrupted by Ctrl-C on Windows too
            webcams.hear_of_changes()


def serve(args: Namespace) -> int:
    _run(args, data_folder(args), demo=False)
    return 0


def demo(args: Namespace) -> int:
    with tempfile.TemporaryDirectory(prefix="uno-demo-", ignore_cleanup_errors=True) as scratch:
        _run(args, Path(scratch), demo=True)
    return 0
