"""A template's words and some pictures, as one HTML page that needs no other file."""

import datetime
from collections.abc import Iterable
from functools import partial

from nlg.message import Message
from nlg.render import environment, source_of
from saywhy.letters.formats.blocks import blocks_of
from saywhy.letters.formats.html import as_html, style_in
from saywhy.letters.formats.page import Image, Page
from saywhy.pictures.canvas import Drawing, Frame

FRAME = Frame(6.4)


def as_document(message: Message, drawings: Iterable[Drawing]) -> bytes:
    """A drawing takes the place of each "[picture]" in turn."""
    audience = message.view.audience
    own_style = source_of(environment(audience.folders, audience.language), "report.css")[0]
    style = style_in(audience.folders, audience.language) + own_style
    images = (Image(each.figure.to_bytes("svg"), each.alt, "image/svg+xml") for each in drawings)
    draw = partial(next, images, None)
    return as_html(
        Page(blocks_of(message), "saywhy", "", datetime.date.today(), None, "A4", style, audience.language, draw)
    )
