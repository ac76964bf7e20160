"""A project as the first release exported it. `released/` has its components; its examples are cut down to a few."""

import shutil
from pathlib import Path

import yaml

HERE = Path(__file__).parent
EXAMPLES = {
    "why": ["why", "why?", "why was it OUTCOME"],
    "what_if": ["what if my INPUT were NUMBER", "suppose INPUT is NUMBER"],
    "contest": ["I want to appeal", "let me appeal"],
}


def test_it_trains_and_answers(serving, loan, tmp_path):
    project = shutil.copytree(HERE.parent / "promises/dcc291a/rasa", tmp_path / "assistant")
    shutil.copytree(HERE / "released", project, dirs_exist_ok=True)
    nlu = [{"intent": name, "examples": "".join(f"- {each}\n" for each in texts)} for name, texts in EXAMPLES.items()]
    (project / "data/nlu.yml").write_text(yaml.safe_dump({"version": "3.1", "nlu": nlu}))
    chat = loan.chat(loan._project.usual_case, scope="case")
    with serving(project) as served:
        for question in ("why?", "what if my income were 70000", "I want to appeal"):
            assert served.text("someone", question) == chat.ask(question).text
        assert "slot" not in served.log.read_text()
