"""Try an installed `uno` as a new user would: from another folder, with nothing but what its wheel brought."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from support.harness import PLAYERS, Server, jpeg, photo_of, rows, until

uno = Path(sys.argv[1])
site = next(uno.parents[1].glob("lib/*/site-packages"))
assert not [name for name in ("torch", "ultralytics", "uno_scenes", "datasets") if (site / name).exists()]


def reports(*args: object) -> list[dict]:
    return rows(subprocess.run([uno, *args, "--json"], capture_output=True, text=True, check=True).stdout)


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    Path("cards.jpg").write_bytes(jpeg(photo_of(["red-5", "blue-skip"])))
    assert reports("scan", "cards.jpg")[0]["points"] == 25
    Path("red-5.jpg").write_bytes(jpeg(photo_of(["red-5"], seed=1)))
    assert reports("learn", "ours", "red-5.jpg", "--data-dir", "data")[0]["learned"]
    assert reports("scan", "red-5.jpg", "--deck", "ours", "--data-dir", "data")[0]["points"] == 5
    assert "illegal" in [report["verdict"] for report in reports("watch", site / "scorekeeper/demo.mp4")]
    for folder in (Path("data"), None):
        server = Server(folder, command=[uno])
        try:
            for path in ("/", "/static/js/screens/play.js", "/static/css/base.css", "/static/awake.mp4"):
                server.get(path).raise_for_status()
            if folder:
                assert list(server.send("game", players=PLAYERS)["scores"]) == PLAYERS
                server.post("/api/camera/phone").raise_for_status()
            else:
                until(lambda server=server: server.state["top"])
        finally:
            server.stop()
print("uno, uno demo, uno scan, uno learn and uno watch all work.")
