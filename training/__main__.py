"""Rebuilds the network that reads questions. scripts/train makes the environment that this needs."""

import argparse
from copy import deepcopy
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

from dialogue.catalogue import labels
from dialogue.reading.network.pieces import Pieces
from dialogue.reading.network.runtime import WEIGHTS
from training.batch_files import batches_in
from training.calibrate import CALIBRATION
from training.export import as_bytes, export
from training.fit import fit
from training.network import Encoder, Linker

PRETRAINED, REVISION = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pretrained", help=f"a folder that holds {PRETRAINED}, in place of the model hub")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()

    torch.manual_seed(0)
    source, revision = (options.pretrained, None) if options.pretrained else (PRETRAINED, REVISION)
    bert = AutoModel.from_pretrained(source, revision=revision, hidden_dropout_prob=0.05)
    ids = AutoTokenizer.from_pretrained(source, revision=revision).get_vocab()
    vocabulary, embeddings = sorted(ids, key=ids.get), bert.embeddings.word_embeddings.weight
    pieces = Pieces(vocabulary, *(each.numpy() for each in as_bytes(embeddings)))
    encoder, linker = Encoder(bert), Linker(len(labels()))
    encoder.norm.requires_grad_(False)
    options.out.mkdir(parents=True, exist_ok=True)
    for report in fit(encoder, linker, pieces, list(batches_in()), list(batches_in(CALIBRATION)), options.epochs):
        export(deepcopy(encoder), linker, vocabulary, embeddings, options.out)
        print(report, flush=True)


if __name__ == "__main__":
    main()
