import base64
import html
import pickle
import re
from html import escape

from saywhy import Answer

FLOWER = {"sepal_length": 7, "sepal_width": 3.2, "petal_length": 6, "petal_width": 1.8}


def test_an_answer_shows_its_text_and_its_picture(iris):
    answer = iris.explain(FLOWER)
    html = answer._repr_html_()
    ((source, alt),) = re.findall(r'<img src="data:image/svg\+xml;base64,(.*?)" alt="(.*?)"', html)
    assert html.startswith(f"<p>{escape(answer.text[:30])}")
    assert b"Petal length" in base64.b64decode(source)
    assert alt == escape(iris.plot(answer).alt)


def test_a_chat_answer_shows_a_picture_for_each_part(iris):
    answer = iris.chat(FLOWER).ask("Why not versicolor? What about petal length?")
    assert answer._repr_html_().count("<img") == 2


def test_lists_and_tables_are_laid_out_and_text_stays_text():
    text = "A <b> & more:\n\n- one\n- two\n\n| input | CI |\n|---|---|\n| <i> | 0.5 |"
    assert Answer(text, "why")._repr_html_() == (
        "<p>A &lt;b&gt; &amp; more:</p><ul><li>one</li><li>two</li></ul>"
        "<table><tr><th>input</th><th>CI</th></tr><tr><td>&lt;i&gt;</td><td>0.5</td></tr></table>"
    )


def test_an_answer_is_pickled_without_its_model(iris):
    answer = iris.explain(FLOWER)
    assert b"sklearn" not in pickle.dumps(answer)
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_a_figure_shows_itself(iris):
    assert iris.plot(FLOWER)._repr_png_().startswith(b"\x89PNG")


def test_a_letter_shows_as_its_own_page_in_a_frame(loan):
    letter = loan.justify(loan._project.usual_case, advice=False)
    (page,) = re.findall(r'^<iframe sandbox [^<>]* srcdoc="([^"<>]*)"></iframe>$', letter._repr_html_())
    assert html.unescape(page).encode() == letter.render("html")
