import hashlib
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from matchreel.detection.checkpoint import load_checkpoint
from matchreel.detection.choice import choose_detector
from matchreel.domain.errors import SetupError
from matchreel.settings import Settings
from tests.command import run_matchreel

pytestmark = pytest.mark.slow


@pytest.fixture
def hub(monkeypatch):
    """A Hugging Face on loopback. Set its `status` and `body`, and read its `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append((self.path, dict(self.headers)))
            self.send_response(server.status)
            self.send_header("ETag", f'"{hashlib.sha256(server.body).hexdigest()}"')
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("Content-Length", str(len(server.body)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(server.body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.status, server.body, server.requests = 200, b"", []
    threading.Thread(target=server.serve_forever).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    monkeypatch.delenv("MATCHREEL_DETECTOR")
    yield server
    server.shutdown()
    server.server_close()


def test_the_official_weights_are_downloaded_once(hub, untrained, home):
    hub.body = untrained.read_bytes()
    assert choose_detector(Settings()).announcement == "Detector: YOLO (yolo11n.pt)."
    assert (home / "models" / "yolo11n.pt").read_bytes() == hub.body
    assert {path for path, _ in hub.requests} == {"/Ultralytics/YOLO11/resolve/main/yolo11n.pt"}
    assert "hf_private" not in str(hub.requests)

    hub.requests.clear()
    assert choose_detector(Settings()).key.startswith("yolo-")
    assert not hub.requests


@pytest.mark.parametrize(("status", "body"), [(403, b""), (200, b"<html>Hotel sign-in</html>")])
def test_without_the_weights_the_field_detector_runs_and_says_so(status, body, hub, home, clip):
    hub.status, hub.body = status, body
    result = run_matchreel("plays", clip)
    assert (
        "Detector: the built-in field model, because the YOLO weights could not be downloaded."
        in result.stdout
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert not list(home.rglob("*.pt"))
    hub.requests.clear()
    assert (choose_detector(Settings()).key, hub.requests) == ("field", [])


def test_without_pytorch_the_field_detector_runs_and_nothing_is_downloaded(hub, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "needs PyTorch" in choose_detector(Settings()).announcement
    assert not hub.requests


def test_a_checkpoint_cannot_run_code(tmp_path, home):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    import torch

    torch.save({"model": Trap()}, tmp_path / "trap.pt")
    with pytest.raises(SetupError, match="not an Ultralytics checkpoint"):
        load_checkpoint(tmp_path / "trap.pt", home)
    assert not (tmp_path / "sprung").exists()


def test_weights_that_are_named_but_missing_are_refused(tmp_path):
    with pytest.raises(SetupError, match="MATCHREEL_WEIGHTS names"):
        choose_detector(Settings(weights=tmp_path / "gone.pt", detector="auto"))


def test_truncated_weights_are_downloaded_again(hub, untrained, home):
    hub.body, stored = untrained.read_bytes(), home / "models" / "yolo11n.pt"
    stored.parent.mkdir(parents=True)
    stored.write_bytes(hub.body[:-5000])
    assert choose_detector(Settings()).key.startswith("yolo-")
    assert stored.read_bytes() == hub.body
