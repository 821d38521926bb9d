"""The steps of Algorithm 1 over a stretch of film, batched.

The paper scripts every window. Here windows are merged first, and only the events that survive
are scripted and refined.
"""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ad_studio.ca3d.focal import chance
from ad_studio.ca3d.language import Language, Script
from ad_studio.ca3d.model import CA3D, Seen, windows
from ad_studio.ca3d.signals import signals
from ad_studio.core.grid import STEP, span_of, steps_of
from ad_studio.core.spans import Span

_WINDOWS_AT_ONCE = 64
_SCRIPTS_AT_ONCE = 16
_SAME_EVENT = 0.7  # of the best IoU


class Reel:
    """CLIP's features of consecutive steps from `first` on, as one model sees them."""

    @torch.no_grad()
    def __init__(
        self, model: CA3D, first: int, pictures: NDArray[np.float32], speech: Sequence[Span], cuts: Sequence[int]
    ) -> None:
        self.model, self.first = model, first
        self._pictures = torch.from_numpy(pictures).to(model.device)
        self._features = model.memory(self._pictures)
        self._signals = signals(speech, cuts, first, first + len(pictures)).to(model.device)
        self._anchors = model.detector.anchors

    @torch.no_grad()
    def detect(self, first: int, stop: int) -> NDArray[np.float32]:
        """Lines 3 to 7, visual-only detection: [stop - first, N], by start and length.

        A span lies in several windows, and has the mean of their probabilities.
        """
        config, anchors = self.model.config, self._anchors
        size = config.window
        starts = torch.arange(first - size + config.stride, stop, config.stride)
        totals = torch.zeros((stop - first + 2 * size) * size)
        counts = torch.zeros_like(totals)
        for batch in starts.split(_WINDOWS_AT_ONCE):
            probabilities = chance(self.model.detector.logits(self._look(batch)[1])).cpu()
            cells = (batch[:, None] - first + size + anchors.starts.cpu()) * size + anchors.lengths.cpu() - 1
            totals.index_add_(0, cells.flatten(), probabilities.flatten())
            counts.index_add_(0, cells.flatten(), torch.ones(cells.numel()))
        return (totals / counts.clamp(min=1)).view(-1, size)[size:-size].numpy()

    @torch.no_grad()
    def write(
        self, spans: Sequence[Span], budgets: Sequence[int], histories: Sequence[Sequence[str]], language: Language
    ) -> list[list[Script]]:
        """Lines 8 and 9, or 15 and 16: suppress all but each span, and generate its beams."""
        model, config = self.model, self.model.config
        scripts = []
        for at in range(0, len(spans), _SCRIPTS_AT_ONCE):
            part = slice(at, at + _SCRIPTS_AT_ONCE)
            starts, overlap = self._centre_on(spans[part])
            seen, x = self._look(starts)
            on_event = overlap >= _SAME_EVENT * overlap.amax(dim=1, keepdim=True)
            # The span is given, so the detector's chances only weigh the anchors that match it.
            probabilities = model.detector.logits(x).sigmoid() * overlap * on_event
            probabilities /= probabilities.amax(dim=1, keepdim=True).clamp(min=1e-9) if config.prefix_tokens else 1
            words = torch.tensor(budgets[part], device=model.device)
            recall = model.recall([self._pictures[steps_of(span, self.first)] for span in spans[part]])
            prompt = model.prompt(seen, probabilities, recall, words, histories[part], language)
            scripts += language.search(prompt, model.lexicon, config.beams, config.max_tokens)
        return scripts

    @torch.no_grad()
    def refine(self, span: Span, text: str, room: Span, shortest: int, near: float, language: Language) -> Span:
        """Lines 12 to 14, language-guided detection: where inside `room` the text belongs.

        The answer keeps an IoU of at least `near` with `span`.
        """
        starts, overlap = self._centre_on([span])
        logits = self.model.guided(self._look(starts)[1], language.tokens([text]), language)[0]
        origin, anchors = int(starts[0]), self._anchors
        begins, ends = (origin + anchors.starts) * STEP, (origin + anchors.stops) * STEP
        allowed = (overlap[0] >= near) & (begins >= room.start) & (ends <= room.end) & (ends - begins >= shortest)
        if not allowed.any():
            return span
        best = logits.masked_fill(~allowed, -torch.inf).argmax()
        return span_of(origin + int(anchors.starts[best]), origin + int(anchors.stops[best]))

    def _centre_on(self, spans: Sequence[Span]) -> tuple[Tensor, Tensor]:
        """A window around each span, and each anchor's IoU with the span: [spans], [spans, M]."""
        events = torch.tensor(spans) / STEP
        starts = (events.mean(dim=1) - self.model.config.window / 2).round().long()
        return starts, self._anchors.iou((events - starts[:, None]).to(self.model.device))

    def _look(self, starts: Tensor) -> tuple[Seen, Tensor]:
        config, rows = self.model.config, starts - self.first
        seen = self.model.see(windows(self._features, rows, config.context, config.window))
        return seen, self.model.detector.encode(seen.visual, windows(self._signals, rows, 0, config.window))
