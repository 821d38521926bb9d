"""The objective (equations 12 and 13)."""

import torch
from torch import Tensor, nn

from ad_studio.ca3d.focal import focal
from ad_studio.ca3d.language import Language
from ad_studio.ca3d.model import CA3D, Seen
from ad_studio.learning.batch import Batch

# A mean over 528 anchors, most of them easy, is tiny beside a cross-entropy.
_DETECTION_WEIGHT = 10.0


class Objective(nn.Module):
    """A module, so that Accelerate can spread it over devices."""

    def __init__(self, model: CA3D, language: Language) -> None:
        super().__init__()
        self.model = model
        self.language = language

    def forward(self, batches: list[Batch]) -> list[dict[str, Tensor]]:
        return [self.losses(batch) for batch in batches]

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        model, detector, device = self.model, self.model.detector, self.model.device
        seen = model.see(batch.features.to(device))
        scripts = [script[: model.config.max_tokens] for script in self.language.tokens(batch.texts)]
        on_event = detector.anchors.iou(batch.event.to(device))
        probabilities = on_event
        losses = {}
        if batch.signals is not None and batch.targets is not None:
            x = detector.encode(seen.visual, batch.signals.to(device))
            logits = detector.logits(x)
            # Windows that were chosen for holding a line would make events seem commoner than they are.
            fair = slice(min(len(scripts), len(logits) - 1), None)
            losses["detection"] = _DETECTION_WEIGHT * focal(logits[fair], batch.targets.to(device)[fair])
            x, logits = x[: len(scripts)], logits[: len(scripts)]
            if scripts:
                # At run time refinement chooses among anchors near its event, so only those count.
                near = on_event > 0.2 * on_event.amax(dim=1, keepdim=True)
                exact = torch.sigmoid(12 * (on_event[near] - 0.75))  # it is asked for the edges, not the event
                losses["guidance"] = _DETECTION_WEIGHT * focal(model.guided(x, scripts, self.language)[near], exact)
            # A window can hold several events; suppression keeps the one that the text describes.
            probabilities = logits.sigmoid() * (on_event >= 0.5 * on_event.amax(dim=1, keepdim=True))
        if batch.budgets is not None:
            seen = Seen(*(part[: len(scripts)] for part in seen))
            prompt = model.prompt(
                seen, probabilities, batch.recall, batch.budgets.to(device), batch.histories, self.language
            )
            with torch.autocast(device.type, enabled=False):
                losses["generation"] = self.language.loss(prompt, scripts, model.lexicon)
        return losses
