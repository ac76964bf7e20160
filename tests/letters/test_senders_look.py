import base64
import io
import re
import zipfile

import pytest
from PIL import Image

from saywhy import SaywhyError


@pytest.fixture
def logo(bank):
    Image.new("RGB", (300, 80), "teal").save(path := bank.profile / "logo.png")
    bank.configure(letter={"logo": "logo.png"})
    return path


def test_the_logo_is_inside_each_format_that_has_pictures(bank, logo):
    letter = bank.letter(bank.declined)
    assert base64.b64encode(logo.read_bytes()) in letter.render("html")
    word = zipfile.ZipFile(io.BytesIO(letter.render("docx")))
    assert logo.read_bytes() in [word.read(name) for name in word.namelist()]
    assert "logo" not in letter.text


def test_another_logo_is_another_profile(bank, logo):
    bank.give(bank.declined)
    bank.justify("--format", "html")
    Image.new("RGB", (300, 80), "navy").save(logo)
    assert "another profile" in bank.justify("--format", "html").err


@pytest.mark.parametrize(("content", "error"), [(None, "there is no file"), (b"<svg/>", "neither a PNG nor a JPEG")])
def test_a_logo_that_cannot_be_shown_is_an_error(bank, logo, content, error):
    logo.write_bytes(content) if content else logo.unlink()
    with pytest.raises(SaywhyError, match=error):
        bank.letter(bank.declined)


def test_the_closing_is_the_senders(bank):
    bank.configure(letter={"closing": "Kind regards,"})
    assert "Kind regards,\nExample Bank" in bank.letter(bank.declined).text


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_score_and_the_cut_off_can_be_kept_from_the_reader(bank, language):
    assert "%" in bank.letter(bank.declined, language=language).text
    bank.configure(letter={"show_score": False})
    assert not re.search("%|60", bank.letter(bank.declined, language=language, reference="A").text.replace(",", ""))
    assert "%" in bank.letter(bank.declined, "expert", language=language).text
