"""The network in PyTorch: a pretrained sentence encoder, and the layers that tie tokens to targets."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from dialogue.reading.network.evidence import NAMED, OF_LIKENESS, OF_NAMES, OF_NEIGHBOURS, WIDTH
from dialogue.reading.network.targets import KINDS, LEANINGS, NO_TARGET, ROLES

SIZE, HIDDEN = 384, 64
VIEWS, VIEW_SIZE = 4, 16
POINTERS, POINTER_SIZE, REACH = 4, 16, 12
ROUNDS = 3
FAR = -1e4
PIECES_AT_ONCE = 100
_AMOUNTS, _NEIGHBOURS = OF_NAMES + OF_LIKENESS, WIDTH - OF_NEIGHBOURS
# Where the weights of some evidence start, in log odds: a name, the best name, a unit that fits, one that doesn't, and
# a name before or after an amount. From nothing, they would take longer to grow than the training lasts.
_FIRST_WEIGHTS = {NAMED: 3, 8: 2.5, _AMOUNTS + 2: 1.5, _AMOUNTS + 4: -4, _NEIGHBOURS + 5: 3, _NEIGHBOURS + 7: 2.5}
_OF_EVIDENCE = 4
_HAS_SHORT_FLOATS = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Encoder(nn.Module):
    """BERT over a row of sentences that can't see each other, told what kind of candidate each piece is in."""

    def __init__(self, bert: nn.Module) -> None:
        super().__init__()
        given = bert.embeddings
        self.register_buffer("places", (given.position_embeddings.weight + given.token_type_embeddings.weight[0]).data)
        self.kinds = nn.Embedding(len(KINDS), SIZE, _weight=torch.zeros(len(KINDS), SIZE))
        self.leanings = nn.Embedding(len(LEANINGS), SIZE, _weight=0.015 * torch.randn(len(LEANINGS), SIZE))
        self.leanings.weight.data[0] = 0
        self.norm, self.layers, self.heads = given.LayerNorm, bert.encoder.layer, bert.config.num_attention_heads

    def forward(self, vectors: Tensor, places: Tensor, kinds: Tensor, sentences: Tensor, pooling: Tensor) -> Tensor:
        told = self.kinds(kinds % len(KINDS)) + self.leanings(kinds // len(KINDS))
        states = self.norm(vectors + self.places[places] + told)
        # Attention costs the square of a row's length, so training takes a few sentences at a time.
        starts = torch.arange(len(places)) - places if self.training else None
        sizes = None if starts is None else (starts // PIECES_AT_ONCE).unique(return_counts=True)[1].tolist()
        apart = [(each[:, None] != each).float() * FAR for each in (sentences.split(sizes) if sizes else [sentences])]
        quickly = torch.autocast("cpu", enabled=self.training and _HAS_SHORT_FLOATS)
        for layer in self.layers:
            own = layer.attention.self
            with quickly:
                query, key, value = (
                    each(states).float().reshape(1, -1, self.heads, SIZE // self.heads).transpose(1, 2)
                    for each in (own.query, own.key, own.value)
                )
            shares = (each.split(sizes, 2) if sizes else [each] for each in (query, key, value))
            mixed = torch.cat(list(map(functional.scaled_dot_product_attention, *shares, apart)), 2)
            mixed = mixed.transpose(1, 2).reshape(-1, SIZE)
            with quickly:
                states = layer.attention.output(mixed, states)
                states = layer.output(layer.intermediate(states), states)
        return pooling @ states


class Round(nn.Module):
    """Scores every tie again, now that each token has heard what those it points to were tied to."""

    def __init__(self) -> None:
        super().__init__()
        self.query, self.key = (nn.Linear(SIZE, POINTERS * POINTER_SIZE) for _ in range(2))
        self.nearness = nn.Parameter(-0.3 * torch.arange(-REACH, REACH + 1).abs().float().repeat(POINTERS, 1))
        self.heard = nn.Linear(POINTERS * 4 + 1, HIDDEN)
        self.heard_of_none = nn.Linear(POINTERS * len(NO_TARGET), len(NO_TARGET))
        self.rethink = nn.Sequential(nn.Linear(HIDDEN, HIDDEN), nn.GELU(), nn.Linear(HIDDEN, HIDDEN))
        self.score = nn.Linear(HIDDEN, 1)

    def forward(self, tokens, hidden, shares, named, distances, apart, kin, parts):
        query, key = (
            each(tokens).reshape(-1, POINTERS, POINTER_SIZE).transpose(0, 1) for each in (self.query, self.key)
        )
        pointing = (query @ key.transpose(1, 2) / POINTER_SIZE + self.nearness[:, distances] + apart).softmax(-1)
        tied = shares[:, len(NO_TARGET) :]
        heard = torch.cat([pointing @ each for each in (tied, tied @ kin, tied @ parts, named)]).permute(1, 2, 0)
        hidden = hidden + self.heard(3 * torch.cat([heard, tied[..., None]], -1))
        hidden = hidden + self.rethink(hidden)
        of_none = (pointing @ shares[:, : len(NO_TARGET)]).transpose(0, 1).flatten(1)
        return hidden, self.heard_of_none(of_none), 3 * self.score(functional.gelu(hidden))[..., 0]


class Linker(nn.Module):
    """It knows a target only by its description and the evidence, so it serves models that it was never trained on."""

    def __init__(self, intents: int) -> None:
        super().__init__()
        self.token_views, self.target_views = (nn.Linear(SIZE, VIEWS * VIEW_SIZE) for _ in range(2))
        self.of_pair, self.of_token = nn.Linear(WIDTH + VIEWS + 2, HIDDEN), nn.Linear(SIZE, HIDDEN)
        self.score, self.untied = nn.Linear(HIDDEN, 1), nn.Linear(SIZE, len(NO_TARGET))
        self.direct = nn.Parameter(torch.tensor([_FIRST_WEIGHTS.get(at, 0) / _OF_EVIDENCE for at in range(WIDTH)]))
        self.likeness = nn.Parameter(torch.tensor(1.0))
        self.rounds = nn.ModuleList(Round() for _ in range(ROUNDS - 1))
        self.role = nn.Sequential(
            nn.Linear(2 * SIZE + HIDDEN, 256), nn.GELU(), nn.Dropout(0.1), nn.Linear(256, len(ROLES))
        )
        self.intent, self.drop = nn.Linear(SIZE, intents), nn.Dropout(0.1)

    def forward(self, tokens, gists, targets, evidence, sentences, places, kin, parts):
        """Log probabilities: of each token's ties in every round, of its roles, and of each sentence's intents."""
        tokens, unit_targets = self.drop(tokens), functional.normalize(targets)
        alike = functional.normalize(tokens) @ unit_targets.T
        in_all = (functional.normalize(gists) @ unit_targets.T)[sentences]
        views = torch.einsum(
            "tvs,ovs->tov",
            self.token_views(tokens).reshape(-1, VIEWS, VIEW_SIZE),
            self.target_views(targets).reshape(-1, VIEWS, VIEW_SIZE),
        )
        pair = torch.cat([2 * evidence, views / VIEW_SIZE, 3 * alike[..., None], 3 * in_all[..., None]], -1)
        hidden = self.of_pair(pair) + self.of_token(tokens)[:, None]
        untied, by_meaning = (
            3 * self.untied(tokens),
            8 * self.likeness * (alike - 0.7) + _OF_EVIDENCE * (evidence @ self.direct),
        )
        ties = [torch.cat([untied, by_meaning + 3 * self.score(functional.gelu(hidden))[..., 0]], -1).log_softmax(-1)]
        distances = (places - places[:, None]).clamp(-REACH, REACH) + REACH
        apart = (sentences[:, None] != sentences).float() * FAR
        for each in self.rounds:
            hidden, of_none, scores = each(
                tokens, hidden, ties[-1].exp(), evidence[..., NAMED], distances, apart, kin, parts
            )
            ties.append(torch.cat([untied + of_none, by_meaning + scores], -1).log_softmax(-1))
        tied = ties[-1][:, len(NO_TARGET) :].softmax(-1).detach()
        roles = self.role(torch.cat([tokens, tokens * (tied @ targets), (tied[..., None] * hidden).sum(1)], -1))
        return torch.stack(ties), (3 * roles).log_softmax(-1), (3 * self.intent(self.drop(gists))).log_softmax(-1)
