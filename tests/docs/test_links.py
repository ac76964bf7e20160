"""Relative links lead to files and headings that exist."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
READMES = [ROOT / folder / "README.md" for folder in ("", "benchmarks/questions", "dialogue/assistant")]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links_in(page):
    """Each relative link's file and anchor."""
    for token in tokens_of(page):
        for child in token.children or ():
            address = urlsplit(child.attrs.get("href") or child.attrs.get("src") or "")
            if not address.scheme and (address.path or address.fragment):
                yield (page.parent / unquote(address.path or page.name)).resolve(), unquote(address.fragment)


def anchors_in(page):
    """As GitHub makes them from the headings."""
    tokens = tokens_of(page)
    headings = [tokens[place + 1] for place, token in enumerate(tokens) if token.type == "heading_open"]
    texts = ["".join(child.content for child in heading.children) for heading in headings]
    return {re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in texts}


def broken_links(page):
    return [
        f"{page.name}: {file.name}#{anchor}"
        for file, anchor in links_in(page)
        if not file.exists() or (anchor and anchor not in anchors_in(file))
    ]


def test_every_relative_link_resolves():
    assert [link for page in [*READMES, *MANUAL] for link in broken_links(page)] == []


def test_a_missing_file_picture_or_heading_is_noticed(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# The `first` one?\n[a](#the-first-one) [b](a.md#second) [c](b.md) ![d](d.png) `[e](e.md)`")
    assert broken_links(page) == ["a.md: a.md#second", "a.md: b.md#", "a.md: d.png#"]


def test_the_readme_leads_to_every_page():
    assert set(MANUAL) - {file for file, _ in links_in(ROOT / "README.md")} == set()
