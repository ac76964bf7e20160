import io
import re
import sys
import unicodedata
from html.parser import HTMLParser

import docx
import needs
import pytest
from markdown_it import MarkdownIt

from saywhy import SaywhyError

NAMES = ["Zoë Ångström-Nguyễn", "Иван Петров", "王小明", "김민준", "प्रिया", "محمد", "שרה"]
MARKUP = [
    "<script>alert(1)</script> <img src=x> &amp;",
    "{{ 7*7 }} {% raw %} {# x",
    "# **bold** _it_ `code` [a](https://example.org) ![b](c) ~~d~~",
    "| a | b | ¶ ## Approved",
    "- item",
    "1. item",
    "[picture]",
    "---",
    "===",
    "> quote",
]


class Html(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for key, value in attributes if key in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def as_page(letter, format):
    source = letter.render(format).decode()
    return Html(MarkdownIt().enable(["table", "strikethrough"]).render(source) if format == "md" else source)


def as_word(letter):
    return docx.Document(io.BytesIO(letter.render("docx")))


def word_text(letter):
    document = as_word(letter)
    cells = (cell for table in document.tables for row in table.rows for cell in row.cells)
    return "\n".join(each.text for each in (*document.paragraphs, *cells))


def words(text):
    return set(re.findall(r"[A-Za-z]+|\d{2,}", unicodedata.normalize("NFKC", text)))


@pytest.mark.parametrize("audience", ["layperson", "expert", "analyst"])
def test_every_format_has_every_word_of_the_text(bank, pdf_text, audience):
    letter = bank.letter(bank.declined, audience)
    assert letter.render("txt").decode() == letter.text + "\n"
    pdf = " ".join(pdf_text(letter.render("pdf")))
    for text in (as_page(letter, "md").text, as_page(letter, "html").text, word_text(letter), pdf):
        assert [word for word in words(letter.text) if word not in unicodedata.normalize("NFKC", text)] == []


def test_a_full_letter_fits_one_page(loan, pdf_text):
    case = loan._project.profile.case | {"name": "Ann Lee", "address": "Flat 2\n1 High Street\nYork\nYO1 1AA"}
    assert len(pdf_text(loan.justify(case, link=f"https://why.example.org/#link={'a' * 60}").render("pdf"))) == 1


def test_a_name_may_be_in_any_script(bank, pdf_text):
    needs.fonts("".join(NAMES), "fonts-noto-core fonts-noto-cjk")
    letter = bank.letter(bank.declined | {"name": NAMES[0], "address": "\n".join(NAMES[1:])})
    for text in (letter.text, as_page(letter, "md").text, as_page(letter, "html").text, word_text(letter)):
        assert all(name in text for name in NAMES)
    # A PDF keeps right-to-left and joined letters in the order drawn.
    assert set("".join(NAMES)) <= set(unicodedata.normalize("NFKC", pdf_text(letter.render("pdf"))[0]))
    marked = [run.text for paragraph in as_word(letter).paragraphs for run in paragraph.runs if run.font.rtl]
    assert marked == NAMES[-2:]


def test_a_pdf_is_refused_rather_than_printed_with_empty_boxes(bank):
    needs.pango()
    with pytest.raises(SaywhyError, match="No font on this machine"):
        bank.letter(bank.declined | {"name": "\u0378"}).render("pdf")


@pytest.mark.parametrize("value", MARKUP)
def test_a_value_never_becomes_markup_or_template_code(bank, value):
    def letter_with(text):
        bank.configure(features={"housing": {"values": {"rent": text}}})
        return bank.letter(bank.declined | {"name": text, "address": text, "reference": text}, advice=False)

    plain, marked = letter_with("plain"), letter_with(value)
    assert [(each.kind, len(each.rows)) for each in marked._page.blocks] == [
        (each.kind, len(each.rows)) for each in plain._page.blocks
    ]
    assert f"Dear {value}," in marked.text
    for format in ("md", "html"):
        assert as_page(marked, format).tags == as_page(plain, format).tags
        assert as_page(marked, format).text.count(value) == plain.text.count("plain")


def test_control_characters_in_a_name_break_no_format(bank):
    letter = bank.letter(bank.declined | {"name": "Ann\x00\x1b[2J\u202e\r\nLee & <w:p/>"})
    assert "Dear Ann [2J Lee & <w:p/>," in letter.text
    assert "Dear Ann [2J Lee & <w:p/>," in word_text(letter)


@pytest.mark.parametrize("format", ["md", "html"])
def test_the_letter_s_own_link_is_the_only_one(bank, format):
    link = "https://example.org/a_b#link=1.2"
    letter = bank.letter(bank.declined | {"name": "https://example.com"}, link=link)
    assert as_page(letter, format).links == [link]


def test_a_word_table_leaves_room_for_its_figures(loan):
    table = as_word(loan.justify(loan._project.profile.case, "analyst", advice=False)).tables[-1]
    assert sum(column.width.mm for column in table.columns) == pytest.approx(170, abs=0.5)
    assert min(column.width.mm for column in table.columns) > 11


def test_an_unknown_format_or_a_missing_extra_says_what_to_do(bank, monkeypatch):
    letter = bank.letter(bank.declined)
    with pytest.raises(SaywhyError, match=r"no format called 'doc'.*docx"):
        letter.render("doc")
    monkeypatch.setitem(sys.modules, "docx", None)
    monkeypatch.delitem(sys.modules, "saywhy.letters.formats.word", raising=False)
    bank.give(bank.declined)
    result = bank.justify("--format", "docx")
    assert (result.status, bank.out.exists()) == (2, False)
    assert "pip install 'saywhy[word]'" in result.err
