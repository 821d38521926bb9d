import ast
import json
import os
import subprocess
import threading
import time
from binascii import crc_hqx
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import torch
from PIL import Image

from ad_studio import plugins
from ad_studio.core.cue import Cue, Still
from ad_studio.core.errors import StudioError
from ad_studio.core.progress import silent
from ad_studio.core.spans import Span
from ad_studio.delivery.targets import targets
from ad_studio.drafting.engine import Engine
from ad_studio.drafting.image_text import ImageTextModel
from ad_studio.drafting.moment import Moment
from ad_studio.drafting.vision import VisionWriter
from ad_studio.resources import PLUGINS
from tests.support.clips import decoded, onsets

MOMENT = Moment(
    Span(0, 900),
    8,
    (),
    np.zeros((1, 512)),
    np.zeros((0, 512)),
    lambda count: [Image.new("RGB", (64, 36), "red")] * count,
)
OWN = """
import numpy as np
from ad_studio import api

class Hum:
    def voices(self): return {"low": "A hum"}
    def speak(self, voice, text): return np.sin(np.arange(api.SAMPLE_RATE // 2) / 20, dtype=np.float32)

VOICES = {"hum": Hum()}
IMPORTERS = {".line": lambda path, reading: [api.Cue(1000, 2000, api.read_text(path))]}
"""


def said(text):
    return 200, {}, {"choices": [{"message": {"content": text}}]}


@contextmanager
def server(*replies):
    """Gives these replies in turn, and then the last for ever. Yields its address and what it was asked."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(
                (
                    self.path,
                    self.headers["Authorization"],
                    json.loads(self.rfile.read(int(self.headers["Content-Length"]))),
                )
            )
            status, headers, body = replies[min(len(asked), len(replies)) - 1]
            if status is None:
                return time.sleep(1)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{running.server_port}", asked
        finally:
            running.shutdown()


def writer_at(address):
    return Engine(("server",), options=(("server.address", address),)).plugin_writers()["server"]


def test_the_shipped_plugins_import_only_the_api():
    for path in PLUGINS.glob("*.py"):
        imports = [
            node
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        names = {getattr(node, "module", None) or node.names[0].name for node in imports}
        assert {name for name in names if name.startswith("ad_studio")} == {"ad_studio.api"}
    assert (plugins.load().loaded[:2], plugins.load().failures) == (["receiver_mix", "vision_server"], [])


@pytest.mark.parametrize("target", targets(), ids=lambda target: target.title)
def test_every_exporter_writes_its_file_and_nothing_else(studio, described, movie, tmp_path, target):
    project = described(movie, Cue(1000, 3000, "=A <red> wall & Ёж.", still=Still(1500, "A wall.", True)))
    (tmp_path / "out").mkdir()
    path = tmp_path / "out" / f"a #1{target.extension}"
    code, out, error = studio("export", project, "-o", path, "--format", target.format)
    assert (code, out.startswith("Wrote 1 cue"), error) == (0, True, "")
    assert list(path.parent.iterdir()) == [path]
    assert path.stat().st_size > 30


@pytest.mark.parametrize("kind", ["vision", "server"])
def test_every_writer_gives_several_sentences_for_each_moment(kind):
    with server(said("A red wall. It is plain.")) as (address, _):
        made = (
            writer_at(address)
            if kind == "server"
            else VisionWriter(ImageTextModel(Engine.vision_model, torch.device("cpu"), silent), 1)
        )
        answers = made.write([MOMENT, MOMENT])
    assert [len(row) > 2 for row in answers] == [True, True]
    assert all("red" in row[0] and ". " not in row[0] for row in answers)


def test_a_plugin_in_the_folder_and_one_by_entry_point_work_and_a_broken_one_is_named(
    command, described, movie, tmp_path
):
    folder, site = tmp_path / "plugins", tmp_path / "site"
    (site / "hum-1.dist-info").mkdir(parents=True)
    (site / "hum-1.dist-info/METADATA").write_text("Name: hum\nVersion: 1\n")
    (site / "hum-1.dist-info/entry_points.txt").write_text("[ad_studio.plugins]\nhum = hum\n")
    (site / "hum.py").write_text(OWN.partition("IMPORTERS")[0])
    folder.mkdir()
    (folder / "lines.py").write_text(OWN.replace("VOICES", "unused"))
    (folder / "broken.py").write_text("import no_such_thing")
    (tmp_path / "a.line").write_text("Rain.")
    project, env = described(movie), os.environ | {"AD_STUDIO_PLUGINS": str(folder), "PYTHONPATH": str(site)}
    for arguments in (
        ("import", project, tmp_path / "a.line"),
        ("export", project, "-o", tmp_path / "a.wav", "--format", "narration", "--voice", "hum:low"),
    ):
        done = subprocess.run([*command, *arguments], env=env, capture_output=True, text=True)
        assert (done.returncode, done.stderr.count("\n"), "The plugin broken was skipped" in done.stderr) == (
            0,
            1,
            True,
        )
    assert onsets(decoded(tmp_path / "a.wav")) == pytest.approx([1], abs=0.001)


def test_the_server_drafts_only_when_told_where_and_its_key_goes_nowhere_else(studio, movie, tmp_path, monkeypatch):
    monkeypatch.setenv("AD_STUDIO_SERVER_KEY", "s3cret")
    draft = "draft", movie, "-o", tmp_path / "p.adstudio", "--writer", "server"
    assert "needs an address" in studio(*draft)[2]
    with server(
        (503, {"Retry-After": "0"}, {}),
        (429, {"Retry-After": "0"}, {}),
        said(None),
        said("A red wall stands in a field."),
    ) as (address, asked):
        code, _, error = studio(*draft, "--writer-option", f"server.address={address}/v1/")
    assert (code, "frames of the film are sent" in error) == (0, True)
    assert asked[0][:2] == ("/v1/chat/completions", "Bearer s3cret")
    stored = (tmp_path / "p.adstudio").read_bytes()
    assert (b"A red wall stands" in stored, b"s3cret" in stored, address.encode() in stored) == (True, False, False)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, {}, {"error": {"message": "Bad key s3cret"}}), "refused with 401: .*Bad key …"),
        ((307, {"Location": "/elsewhere"}, {}), "refused with 307"),
        ((429, {"Retry-After": "0"}, {}), "refused with 429"),
        ((None, {}, {}), "did not answer in 0.2 s"),
        ((200, {}, "<html>"), "OpenAI-compatible"),
        (said(""), "only empty replies"),
    ],
)
def test_a_server_in_trouble_gives_one_clear_message(reply, cause, monkeypatch):
    monkeypatch.setenv("AD_STUDIO_SERVER_KEY", "s3cret")
    with server(reply) as (address, asked), pytest.raises(StudioError, match=cause):
        writer = writer_at(address)
        monkeypatch.setitem(writer.write.__globals__, "TIME_OUT", 0.2 if reply[0] is None else 30)
        writer.write([MOMENT, MOMENT])
    assert {path for path, *_ in asked} == {"/v1/chat/completions"}


def test_the_receiver_mix_decodes_from_its_zero_crossings(studio, described, movie, tmp_path):
    project = described(movie, Cue(4000, 7000, "A green field under the sun.", duck_db=12))
    studio("export", project, "-o", tmp_path / "a.wav", "--format", "receiver")
    voice, data = decoded(tmp_path / "a.wav", 2).T
    assert onsets(voice, 1e-4, 1) == pytest.approx([4], abs=0.001)
    bits, last = [], -99
    for at in np.flatnonzero(np.diff(data < 0)):  # the clock is in the signal: each bit has a crossing in its middle
        if at - last > 0.75 * 48_000 / 1280:
            bits.append(data[at + 1] < 0)
            last = at
    descriptors = [row.tobytes() for row in np.packbits(bits).reshape(120, 16)]
    assert {(row[:7], row[8], crc_hqx(row, 0x1D0F)) for row in descriptors} == {(b"\xf8DTGAD1", 0, 0)}
    fades = [row[7] for row in descriptors]
    assert (set(fades[:35]), set(fades[39:50]), set(fades[70:])) == ({0}, {40}, {0})
