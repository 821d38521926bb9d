"""A writer that asks an OpenAI-compatible vision server, such as llama.cpp, Ollama or vLLM."""

import base64
import io
import json
import os
import time
from collections.abc import Mapping, Sequence
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from PIL.Image import Image

from ad_studio.api import Moment, StudioError, WriterKind

KEY = "AD_STUDIO_SERVER_KEY"  # in the environment, so that no project or settings file holds it
TIME_OUT = 120.0  # seconds; the first request may wait for the model to load

_TRIES, _LONGEST_WAIT = 5, 30  # seconds
_BUSY = (429, 502, 503)  # llama.cpp answers 503 while it loads, and Ollama when its queue is full
_ANSWERS = 4  # one request each, since not every server can give several
_QUESTION = "Describe this frame of a film in one sentence of at most {words} words. Say only what is plainly seen."


class Server:
    def __init__(self, options: Mapping[str, str]) -> None:
        self._address, self._model = urlsplit(options["address"]), options["model"]
        if self._address.scheme not in ("http", "https") or not self._address.hostname or self._address.username:
            raise StudioError(f"The vision server needs an address like http://localhost:8080. A key goes in {KEY}.")
        self._name = f"The vision server at {self._address.netloc}"

    def write(self, moments: Sequence[Moment]) -> list[list[str]]:
        written = []
        for moment in moments:
            frames, question = moment.frames(2), _QUESTION.format(words=max(10, moment.budget))
            answers = (self._ask(frames[at % len(frames)], question, 0.7 * bool(at)) for at in range(_ANSWERS))
            written.append([answer for answer in answers if answer])
        if len(moments) > 1 and not any(written):
            raise StudioError(
                f"{self._name} gave only empty replies. A model that thinks aloud may need that turned off."
            )
        return written

    def _ask(self, frame: Image, question: str, temperature: float) -> str:
        file = io.BytesIO()
        frame.save(file, "JPEG", quality=88)
        picture = {"url": f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"}
        content = [{"type": "image_url", "image_url": picture}, {"type": "text", "text": question}]
        request = {"messages": [{"role": "user", "content": content}], "max_tokens": 300, "temperature": temperature}
        reply = self._post(request | ({"model": self._model} if self._model else {}))
        try:
            text = next((choice["message"].get("content") or "" for choice in json.loads(reply)["choices"]), "")
            sentence, stop, _ = " ".join(text.rpartition("</think>")[2].split()).partition(". ")
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise StudioError(f"{self._name} did not answer as an OpenAI-compatible server does.") from error
        return "" if sentence.startswith("<think>") else sentence + stop.strip()

    def _post(self, request: dict[str, Any]) -> bytes:
        """Straight to the address: no proxy and no redirect takes the frames or the key elsewhere."""
        address, key = self._address, os.environ.get(KEY, "").strip()
        path = address.path.rstrip("/").removesuffix("/chat/completions").removesuffix("/v1") + "/v1/chat/completions"
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        for attempt in range(1, _TRIES + 1):
            try:
                connection = (HTTPSConnection if address.scheme == "https" else HTTPConnection)(
                    address.netloc, timeout=TIME_OUT
                )
                try:
                    connection.request("POST", path, json.dumps(request), headers)
                    reply = connection.getresponse()
                    body = reply.read(1_000_000)
                finally:
                    connection.close()
            except TimeoutError:
                raise StudioError(f"{self._name} did not answer in {TIME_OUT:g} s.") from None
            except (OSError, HTTPException, ValueError) as error:  # whose own words may quote the key
                raise StudioError(f"{self._name} cannot be reached ({type(error).__name__}).") from None
            if reply.status == 200:
                return body
            if reply.status not in _BUSY or attempt == _TRIES:
                break
            asked = reply.getheader("Retry-After", "")
            time.sleep(min(_LONGEST_WAIT, int(asked) if asked.isdecimal() else 2**attempt))
        words = " ".join(body.decode(errors="replace").split())
        raise StudioError(
            f"{self._name} refused with {reply.status}: {(words.replace(key, '…') if key else words)[:200]}"
        )


WRITERS = {
    "server": WriterKind(
        "Vision server",
        Server,
        {"address": "Server address", "model": "Its model"},
        "With the vision server chosen, frames of the film are sent to the address that you give.",
    )
}
