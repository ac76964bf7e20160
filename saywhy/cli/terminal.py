"""Answers on a terminal: wrapped, with lists indented and tables lined up."""

import re
import sys
import textwrap
from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from dialogue.answer import Answer

WIDEST = 100
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def show_answer(answer: Answer, *, suggest: bool) -> None:
    show(answer.text)
    if suggest and answer.follow_ups:
        show("You could ask: " + " · ".join(answer.follow_ups), style="dim")
    show("")


def show(text: str, style: str = "") -> None:
    """Piped output is left as it is. Control characters from the data never reach a terminal."""
    text = _CONTROL.sub(" ", text)
    if not sys.stdout.isatty():
        print(text, flush=True)
        return
    console = Console(highlight=False)
    for is_table, lines in groupby(text.split("\n"), key=lambda line: line.startswith("|")):
        if is_table:
            console.print(_table(list(lines)))
            continue
        for line in lines:
            marker = re.match(r"- |\d+\. |", line)
            indent = " " * (marker.end() if marker else 0)
            console.print(Text(textwrap.fill(line, min(console.width, WIDEST), subsequent_indent=indent), style))


def _table(lines: list[str]) -> Table:
    header, *rows = ([Text(cell.strip()) for cell in line.strip("|").split("|")] for line in lines)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for title in header:
        table.add_column(title, overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table
