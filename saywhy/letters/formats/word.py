"""Word."""

import datetime
import io
import re
import zipfile
from collections.abc import Sequence
from functools import cache
from typing import Any

from ciu.extras import require
from saywhy.letters.formats.blocks import Block, printable
from saywhy.letters.formats.page import Image, Page

docx = require("docx", "word", "Writing a Word file")
Pt, Mm = docx.shared.Pt, docx.shared.Mm

_PAPER = {"A4": (210, 297), "letter": (215.9, 279.4)}
_SIDE_MARGIN, _TOP_MARGIN, _PICTURE_HEIGHT = 20, 16, 78
_LOGO_SIZE = (60, 14)
# In millimetres: a digit or an average letter in a table, and the margins of a cell.
_CHARACTER, _CELL_MARGINS = 1.7, 5.2
_NAVY, _GREY = "1F3A5F", "555555"
# Font size, space before and after, colour, bold.
_STYLES = {
    "Normal": (10, 0, 5, "111111", False),
    "Title": (16, 0, 4, _NAVY, True),
    "Heading 1": (13, 8, 5, _NAVY, True),
    "Heading 2": (10.5, 9, 2, _NAVY, True),
    "Fact": (10, 0, 0, "111111", False),
    "Fact Label": (10, 0, 0, _GREY, False),
    "Cell": (8.5, 0, 0.5, "111111", False),
    "Cell Label": (8.5, 0, 0.5, _GREY, False),
    "Cell Heading": (8.5, 1, 1, _NAVY, True),
}
_PARAGRAPH_STYLES = {"title": "Heading 1", "heading": "Heading 2", "bullets": "List Bullet"}
# Word keeps the words of a Hebrew or Arabic name in order only inside a run that is marked as such.
_LETTERS = "\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"([{_LETTERS}](?:[{_LETTERS}\u200c -]*[{_LETTERS}])?)")


def as_docx(page: Page) -> bytes:
    document = docx.Document(io.BytesIO(_blank(page.paper, page.language.tag)))
    width = _PAPER[page.paper][0] - 2 * _SIDE_MARGIN
    _add_picture(document, page.logo, *_LOGO_SIZE)
    for place, block in enumerate(page.blocks):
        if block.kind in ("pairs", "table"):
            _add_table(document, block, width)
        elif block.kind == "picture":
            _add_picture(document, page.draw(), width, _PICTURE_HEIGHT)
        elif block.kind == "lines" and place < 2 and block.lines[0] == page.sender:
            _fill(document.add_paragraph(style="Title"), page.sender)
            if block.lines[1:]:
                _fill(document.add_paragraph(), "\n".join(block.lines[1:]))
        else:
            _add_paragraphs(document, block)
    properties = document.core_properties
    properties.title, properties.author = page.title[:255], printable(page.sender)[:255]
    properties.created = properties.modified = datetime.datetime.combine(page.date, datetime.time())
    return _saved(document)


@cache
def _blank(paper: str, language: str) -> bytes:
    document = docx.Document()
    section = document.sections[0]
    section.page_width, section.page_height = map(Mm, _PAPER[paper])
    section.left_margin = section.right_margin = Mm(_SIDE_MARGIN)
    section.top_margin = section.bottom_margin = Mm(_TOP_MARGIN)
    styles = document.styles
    for unused in [style for style in styles if style.name not in (*_STYLES, "List", "List Bullet", "Normal Table")]:
        unused.delete()  # python-docx searches every style for each paragraph that it adds
    for name, (size, before, after, colour, bold) in _STYLES.items():
        style = styles[name] if name in styles else styles.add_style(name, docx.enum.style.WD_STYLE_TYPE.PARAGRAPH)
        style.element.get_or_add_rPr().clear()
        style.font.name, style.font.size, style.font.bold = "Arial", Pt(size), bold
        style.font.color.rgb = docx.shared.RGBColor.from_string(colour)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.0
    document.core_properties.comments, document.core_properties.language = "", language
    for proofing in styles.element.xpath("w:docDefaults//w:lang"):
        proofing.set(docx.oxml.ns.qn("w:val"), language)
    return _saved(document)


def _add_paragraphs(document: Any, block: Block) -> None:
    if block.kind == "numbers":
        # Word's own numbering would run on from one list to the next.
        for number, line in enumerate(block.lines, 1):
            _fill(document.add_paragraph(style="List"), f"{number}.\t{line}")
        return
    for line in ["\n".join(block.lines)] if block.kind == "lines" else block.lines:
        _fill(document.add_paragraph(style=_PARAGRAPH_STYLES.get(block.kind)), line)


def _add_table(document: Any, block: Block, width: float) -> None:
    is_grid = block.kind == "table"
    rows = block.rows if is_grid else block.side_by_side
    size = "Cell" if is_grid or len(rows[0]) > 2 else "Fact"
    figures = block.figures if is_grid else [False] * len(rows[0])
    widths = [Mm(each) for each in _widths(rows, width, fills_page=size == "Cell")]
    table = document.add_table(0, len(widths))
    table.autofit = False
    for column, column_width in zip(table.columns, widths, strict=True):
        column.width = column_width
    for number, texts in enumerate(rows):
        row = table.add_row()
        # A row stays on one page, and a header is repeated on each.
        for rule in ("w:cantSplit", "w:tblHeader")[: 2 if is_grid and number == 0 else 1]:
            row._tr.get_or_add_trPr().append(docx.oxml.OxmlElement(rule))
        for place, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            paragraph = cell.paragraphs[0]
            role = " Heading" * (number == 0) if is_grid else " Label" * (place % 2 == 0)
            paragraph.style = size + role
            paragraph.paragraph_format.keep_with_next = number == 0 if is_grid else number < len(rows) - 1
            if figures[place]:
                paragraph.alignment = docx.enum.text.WD_ALIGN_PARAGRAPH.RIGHT
            _fill(paragraph, text)
    document.add_paragraph(style="Fact").paragraph_format.line_spacing = Pt(6)


def _widths(rows: Sequence[tuple[str, ...]], width: float, *, fills_page: bool) -> list[float]:
    """Each column gets room for its longest word, so that no figure is split. Longer cells share what is left."""
    columns = list(zip(*rows, strict=True))
    words = [min(20, max(len(word) for cell in column for word in cell.split(" "))) for column in columns]
    more = [min(60, max(map(len, column))) - word + 0.1 for column, word in zip(columns, words, strict=True)]
    least = [word * _CHARACTER + _CELL_MARGINS for word in words]
    if not fills_page and (label := 1.2 * (least[0] + more[0] * _CHARACTER)) < width / 2:
        return [label, width - label]
    shrink, spare = min(1, width / sum(least)), max(0, width - sum(least))
    return [shrink * each + spare * extra / sum(more) for each, extra in zip(least, more, strict=True)]


def _add_picture(document: Any, image: Image | None, width: float, height: float) -> None:
    if image:
        shape = document.add_picture(io.BytesIO(image.content))
        scale = min(Mm(width) / shape.width, Mm(height) / shape.height)
        shape.width, shape.height = round(shape.width * scale), round(shape.height * scale)
        shape._inline.docPr.set("descr", printable(image.alt))


def _fill(paragraph: Any, text: str) -> None:
    for place, part in enumerate(_RIGHT_TO_LEFT.split(text)):
        paragraph.add_run(part).font.rtl = True if place % 2 else None


def _saved(document: Any) -> bytes:
    """Without the time of saving, so that the same letter is the same file."""
    stamped, unstamped = io.BytesIO(), io.BytesIO()
    document.save(stamped)
    with zipfile.ZipFile(stamped) as source, zipfile.ZipFile(unstamped, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return unstamped.getvalue()
