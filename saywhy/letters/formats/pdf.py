"""PDF, printed from the HTML."""

from ciu.errors import SaywhyError
from ciu.extras import require
from saywhy.letters.formats.html import as_html
from saywhy.letters.formats.page import Page

try:
    weasyprint = require("weasyprint", "pdf", "Writing a PDF")
except OSError:
    raise SaywhyError(
        "Writing a PDF needs the Pango library: `apt install libpangoft2-1.0-0`, or `brew install pango`."
    ) from None


def as_pdf(page: Page) -> bytes:
    nothing_from_outside = weasyprint.URLFetcher(allowed_protocols={"data"})
    document = weasyprint.HTML(string=as_html(page).decode(), url_fetcher=nothing_from_outside).render()
    pdf: bytes = document.write_pdf(pdf_tags=True)
    if missing := sorted({chr(code) for font in document.fonts.values() for code in font.missing}):
        raise SaywhyError(f"No font on this machine has {' '.join(missing[:5])}. Install one, such as Noto Sans.")
    return pdf
