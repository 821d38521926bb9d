import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from ad_studio.core.errors import StudioError
from ad_studio.core.progress import silent
from ad_studio.models import hub
from ad_studio.models.transfer import export_models, import_models

CONTENT = bytes(range(256)) * 200_000
FETCH = "from ad_studio.models import hub; print(hub.fetch(hub.Model('a model', 'a/b', ('weights',), 51)) / 'weights')"


def test_an_interrupted_download_goes_on_from_where_it_stopped(tmp_path):
    starts, half_sent, killed = [], threading.Event(), threading.Event()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self, start=0):
            self.send_response(206 if start else 200)
            headers = {
                "X-Repo-Commit": "a" * 40,
                "ETag": hashlib.sha256(CONTENT).hexdigest(),
                "Content-Length": len(CONTENT) - start,
            }
            headers |= {"Content-Range": f"bytes {start}-{len(CONTENT) - 1}/{len(CONTENT)}"} if start else {}
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()

        def do_GET(self):
            if not self.path.endswith("weights"):
                self.send_error(404)
                return
            starts.append(int(self.headers.get("Range", "bytes=0-")[6:].partition("-")[0]))
            self.do_HEAD(starts[-1])
            self.wfile.write(CONTENT[starts[-1] : None if killed.is_set() else 40_000_000])
            half_sent.set()
            killed.wait()

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever).start()
        env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        env |= {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_CACHE": str(tmp_path),
        }
        try:
            with subprocess.Popen([sys.executable, "-c", FETCH], env=env) as first:
                assert half_sent.wait(60)
                first.kill()
            killed.set()
            path = subprocess.check_output([sys.executable, "-c", FETCH], env=env, text=True).strip()
        finally:
            killed.set()
            server.shutdown()
    assert Path(path).read_bytes() == CONTENT
    assert starts[0] == 0 < starts[1]


def test_models_go_by_folder_to_a_computer_with_no_network(tmp_path, monkeypatch):
    def use_cache(name):
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / name))

    voice = hub.piper_voice("en_GB-cori-high")
    for file in voice.files:
        path = tmp_path / "online/models--rhasspy--piper-voices/snapshots/abc" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(file)
    use_cache("online")
    assert export_models(tmp_path / "stick", silent) == [voice]
    use_cache("offline")
    assert hub.find(voice) is None
    with pytest.raises(StudioError, match="none of the models"):
        import_models(tmp_path, silent)
    import_models(tmp_path / "stick", silent)
    assert (hub.fetch(voice) / "en_GB-cori-high.onnx").read_text() == voice.files[0]
