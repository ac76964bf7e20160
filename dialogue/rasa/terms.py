"""What Rasa's tokenizer is told about a text.

Run as a program, it reads a training example from each line of its input, and answers with a line of JSON.
"""

import json
import sys
from collections.abc import Sequence

from dialogue.reading.classifier import features_of
from dialogue.reading.examples import example_tokens
from dialogue.reading.spelling import Speller


def described(tokens: Sequence[str]) -> dict[str, list[str]]:
    return {"tokens": list(tokens), "terms": features_of(tokens)}


if __name__ == "__main__":
    speller = Speller()
    print("ready", flush=True)
    for line in sys.stdin:
        print(json.dumps(described(example_tokens(json.loads(line), speller))), flush=True)
