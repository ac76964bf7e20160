"""Fine-tunes the encoder and trains the linker."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

from dialogue.reading.network.evidence import OF_LIKENESS, OF_NAMES
from dialogue.reading.network.pieces import Pieces
from training.batch_files import Batch
from training.lessons import MARKED_IN_A_LESSON, Lesson, lessons
from training.network import Encoder, Linker

ENCODER_RATE, LINKER_RATE = 1.2e-4, 2e-3
WARM_UP = 0.06
SMOOTHING = 0.02
_PACKED = ("vectors", "places", "kinds", "sentences", "pooling")


def fit(
    encoder: Encoder, linker: Linker, pieces: Pieces, batches: Sequence[Batch], left_out: Sequence[Batch], epochs: int
) -> Iterator[str]:
    """Reports after each epoch."""
    dice = random.Random(0)
    tests = list(lessons(left_out, pieces, dice, varied=False))
    steps = epochs * sum(max(1, round(len(each.examples) / MARKED_IN_A_LESSON)) for each in batches)
    groups = [
        {"params": encoder.layers.parameters(), "lr": ENCODER_RATE},
        {"params": [*linker.parameters(), encoder.kinds.weight, encoder.leanings.weight], "lr": LINKER_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda at: min((at + 1) / steps / WARM_UP, 1 - at / steps))
    began = time.monotonic()
    for epoch in range(epochs):
        encoder.train(), linker.train()
        for lesson in lessons(batches, pieces, dice):
            _loss(lesson, *_outputs(encoder, linker, lesson)).backward()
            torch.nn.utils.clip_grad_norm_([*encoder.parameters(), *linker.parameters()], 2.0)
            optimizer.step(), schedule.step(), optimizer.zero_grad()
        encoder.eval(), linker.eval()
        yield f"Epoch {epoch + 1}, {time.monotonic() - began:.0f} s: {_scores(encoder, linker, tests)}"


def _outputs(encoder: Encoder, linker: Linker, lesson: Lesson) -> tuple[Tensor, Tensor, Tensor]:
    given = {name: torch.from_numpy(each) for name, each in lesson.items()}
    message, targets = (encoder(*(given[f"{side}_{key}"] for key in _PACKED)) for side in ("message", "target"))
    count, evidence = len(given["places"]), given["evidence"]
    if linker.training:  # so that it learns to go by the words round a token, and not by its look alone
        evidence[torch.rand(count) < 0.06, :, OF_NAMES : OF_NAMES + OF_LIKENESS] = 0
    rest = (given[name] for name in ("sentences", "places", "kin", "parts"))
    return linker(message[:count], message[count:], targets[len(given["kin"]) :], evidence, *rest)


def _loss(lesson: Lesson, ties: Tensor, roles: Tensor, intents: Tensor) -> Tensor:
    right = {name: torch.from_numpy(lesson[name]) for name in ("ties", "roles", "intents", "are_amounts")}
    weights = torch.tensor([0.25] * (len(ties) - 1) + [1.0])[:, None, None] * (1 + right["are_amounts"][:, None])
    of_ties = -(weights * right["ties"] * ties).sum()
    of_roles = torch.nn.functional.nll_loss(roles, right["roles"], ignore_index=-1, reduction="sum")
    of_intents = -((right["intents"] + SMOOTHING / intents.shape[1]) * intents).sum()
    return (0.35 * of_ties + 0.5 * of_roles + of_intents) / len(intents)


@torch.no_grad()
def _scores(encoder: Encoder, linker: Linker, tests: Sequence[Lesson]) -> str:
    """The share that is right, in fields and voices that it isn't trained on."""
    right, seen = Counter[str](), Counter[str]()
    for lesson in tests:
        ties, roles, intents = (each.argmax(-1).numpy() for each in _outputs(encoder, linker, lesson))
        is_tied, are_amounts = ties[-1] == lesson["ties"].argmax(-1), lesson["are_amounts"] > 0
        is_role = roles == lesson["roles"]
        for name, found in {
            "intents": lesson["intents"][range(len(intents)), intents] > 0,
            "marked words": is_tied[(lesson["ties"][:, 0] == 0) & ~are_amounts],
            "plain words": is_tied[lesson["ties"][:, 0] > 0],
            "amounts": is_tied[are_amounts],
            "roles of amounts": is_role[are_amounts & (lesson["roles"] >= 0)],
            "roles of words": is_role[~are_amounts & (lesson["roles"] > 0)],
        }.items():
            right[name] += found.sum()
            seen[name] += len(found)
    return ", ".join(f"{name} {right[name] / seen[name]:.1%}" for name in seen)
