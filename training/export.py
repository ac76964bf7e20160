"""Writes the trained network as ONNX, with the encoder's weights as bytes."""

import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from dialogue.catalogue import labels
from dialogue.reading.network.evidence import WIDTH
from training.network import SIZE, Encoder, Linker


def as_bytes(weights: Tensor) -> tuple[Tensor, Tensor]:
    """Each row as bytes, and what a unit of each is worth."""
    sizes = weights.detach().abs().amax(dim=1).clamp(min=1e-8) / 127
    return (weights.detach() / sizes[:, None]).round().to(torch.int8), sizes


class ByteLinear(nn.Module):
    """ONNX Runtime turns the bytes back into floats as it loads, so every processor computes the same."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        table, sizes = as_bytes(linear.weight)
        self.register_buffer("table", table.T.contiguous())
        self.register_buffer("sizes", sizes)
        self.bias = linear.bias

    def forward(self, states: Tensor) -> Tensor:
        return states @ (self.table.float() * self.sizes) + self.bias


def export(encoder: Encoder, linker: Linker, vocabulary: list[str], embeddings: Tensor, folder: Path) -> None:
    for module in list(encoder.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Linear):
                setattr(module, name, ByteLinear(child))
    row, tokens, targets = torch.zeros(7, dtype=torch.int64), torch.zeros(5, dtype=torch.int64), torch.eye(3)
    _write(
        encoder,
        folder / "encoder.onnx",
        {"vectors": (torch.zeros(7, SIZE), "p"), "places": (row, "p"), "kinds": (row.clone(), "p")}
        | {"sentences": (row.clone(), "p"), "pooling": (torch.zeros(4, 7), "rp")},
    )
    _write(
        linker,
        folder / "linker.onnx",
        {
            "tokens": (torch.ones(5, SIZE), "t"),
            "gists": (torch.ones(2, SIZE), "s"),
            "targets": (torch.ones(3, SIZE), "o"),
        }
        | {"evidence": (torch.zeros(5, 3, WIDTH), "to"), "sentences": (tokens, "t"), "places": (tokens.clone(), "t")}
        | {"kin": (targets, "oo"), "parts": (targets.clone(), "oo")},
    )
    table, sizes = as_bytes(embeddings)
    np.savez_compressed(
        folder / "pieces.npz", vocabulary=np.array(vocabulary), table=table.numpy(), sizes=sizes.numpy()
    )
    (folder / "intents.json").write_text(json.dumps(labels(), indent=0) + "\n")


def _write(module: nn.Module, path: Path, arguments: dict[str, tuple[Tensor, str]]) -> None:
    """Each argument comes with a letter for each of its leading axes, whose length may vary."""
    torch.onnx.export(
        module.eval(),
        tuple(example for example, _ in arguments.values()),
        path,
        input_names=list(arguments),
        dynamic_axes={name: dict(enumerate(axes)) for name, (_, axes) in arguments.items()},
        do_constant_folding=False,
        opset_version=17,
        dynamo=False,
    )
