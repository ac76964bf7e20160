"""How often the reader takes marked messages rightly, in fields and voices that it was not trained on.

python -m benchmarks.left_out [FOLDER] [--conversations] [--bare] [--misses]
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from training.batch_files import batches_in
from training.fields import Setup
from training.marking import ASKED, RIGHT, WRONG, conversation_trials, trials


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).parent / "questions" / "left-out")
    parser.add_argument("--conversations", action="store_true", help="read whole conversations, turn by turn")
    parser.add_argument("--bare", action="store_true", help="give the reader column names, and no labels or units")
    parser.add_argument("--misses", action="store_true", help="print each message that was not read rightly")
    options = parser.parse_args()

    counts, setup = defaultdict(Counter), Setup(has_labels=not options.bare, has_units=not options.bare)
    for batch in batches_in(options.folder):
        for trial in (conversation_trials if options.conversations else trials)(batch, setup):
            for name in (batch.name, "what-ifs" if trial.example.labels[0] == "what_if" else "other kinds", "all"):
                counts[name][trial.verdict] += 1
            if options.misses and trial.verdict != RIGHT:
                print(f"{trial.verdict}: {trial.example.text}\n    marked: {trial.expected[0]}\n    read: {trial.read}")
    for name in sorted(counts, key=lambda each: (each == "all", each in ("what-ifs", "other kinds"))):
        shares = (f"{counts[name][each] / counts[name].total():.1%} {each}" for each in (RIGHT, ASKED, WRONG))
        print(f"{name}, {counts[name].total()} messages: {', '.join(shares)}")


if __name__ == "__main__":
    main()
