"""What Rasa's tokenizer is told about a text.

Run as a program, it reads a training example from each line of its input, and answers with a line of JSON.
"""

import json
import sys
from collections.abc import Sequence

from dialogue.reading.intents.terms import masked_example, terms_of


def described(tokens: Sequence[str]) -> dict[str, list[str]]:
    return {"tokens": list(tokens), "terms": terms_of(tokens)}


if __name__ == "__main__":
    print("ready", flush=True)
    for line in sys.stdin:
        print(json.dumps(described(masked_example(json.loads(line)))), flush=True)
