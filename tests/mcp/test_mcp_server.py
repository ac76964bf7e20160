"""The MCP server, through the SDK's own client, which also checks each result against the tool's output schema."""

import json
import sys

import anyio
import jsonschema
import pandas as pd
import pytest
from mcp import Client, StdioServerParameters

from saywhy.loading.project import Project
from saywhy.mcp.access import Access
from saywhy.mcp.server import server_for
from saywhy.profile.schema import read_profile

QUESTIONS = {
    "explain": {},
    "why_not": {"outcome": "repaid"},
    "about": {"inputs": ["savings", "finances"]},
    "what_if": {"changes": {"loan_amount": "-10%", "has_guarantor": True}},
    "advise": {"keep": ["loan_amount"]},
    "tipping_point": {"input": "credit_score"},
    "compare": {"other": 7},
}


def session(server, *calls):
    """The tools by name, and the result of each call."""

    async def talk():
        async with Client(server) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            return tools, *[await client.call_tool(name, arguments) for name, arguments in calls]

    return anyio.run(talk)


def serving(project, scope="all", own_case=None, audience="layperson"):
    return server_for(Access(project, scope, audience, own_case))


def refusal(server, name, arguments):
    _, result = session(server, (name, arguments))
    assert result.is_error
    return result.content[0].text


@pytest.fixture(scope="module")
def project(loan):
    return loan._project


@pytest.fixture(scope="module")
def server(project):
    return serving(project)


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_tool_gives_pythons_answer_for_arguments_that_fit_its_schema(name, server, project, loan):
    case = project.usual_case
    arguments = {"case": case, "audience": "expert", **QUESTIONS[name]}
    tools, result, by_row = session(server, (name, arguments), (name, {"row": 3, **QUESTIONS[name]}))
    jsonschema.validate(arguments, tools[name].input_schema)
    assert result.structured_content == getattr(loan, name)(case, **QUESTIONS[name], audience="expert").to_dict()
    assert json.loads(result.content[0].text) == result.structured_content
    assert by_row.structured_content == getattr(loan, name)(project.row(3), **QUESTIONS[name]).to_dict()


def test_the_model_is_described_with_units_categories_and_its_cut_off(server):
    tools, result = session(server, ("describe_model", {}))
    described = result.structured_content
    inputs = {each["name"]: each for each in described["inputs"]}
    assert (inputs["term_months"]["unit"], inputs["term_months"]["label"]) == ("months", "loan term")
    assert {"value": "rent", "label": "renting"} in inputs["housing"]["categories"]
    assert {"value": "repaid", "label": "approved", "preferred": True, "threshold": 0.6} in described["outcomes"]
    changes = tools["what_if"].input_schema["properties"]["changes"]["properties"]
    assert changes["term_months"]["description"].startswith("loan term, in months")
    assert sorted(changes["housing"]["enum"]) == ["mortgage", "own", "rent"]


@pytest.mark.parametrize(
    ("name", "arguments", "remedy"),
    [
        ("explain", {}, "give `case` with a value for each input, or `row`"),
        ("explain", {"row": 10**6}, "the last is"),
        ("explain", {"row": 1, "case": {"savings": 1}}, "use what_if"),
        ("explain", {"case": {"savings": 1}}, "case: The case lacks 'annual_income'"),
        ("explain", {"row": 1, "audience": "expret"}, "Did you mean 'expert'?"),
        ("what_if", {"row": 1, "change": {}}, "no argument 'change'. It takes case, row, audience, changes."),
        ("what_if", {"row": 1, "changes": {"saving": 1}}, "Did you mean 'savings'?"),
        ("about", {"row": 1}, "inputs: Field required."),
        ("whatif", {}, "Did you mean 'what_if'?"),
    ],
)
def test_an_error_tells_the_caller_what_to_correct(server, name, arguments, remedy):
    assert remedy in refusal(server, name, arguments)


def test_a_made_up_category_is_refused_and_a_label_is_understood(server, project, loan):
    case = project.usual_case
    assert "'rent' (renting)" in refusal(server, "explain", {"case": case | {"housing": "tenant"}})
    _, result = session(server, ("explain", {"case": case | {"housing": "renting"}}))
    assert result.structured_content == loan.explain(case).to_dict()


def test_the_case_scope_offers_and_shows_no_row(project):
    server, case = serving(project, "case"), project.usual_case
    tools, described, compared = session(
        server, ("describe_model", {}), ("compare", {"case": case, "other": case | {"savings": 9000}})
    )
    assert not any("row" in tool.input_schema["properties"] for tool in tools.values())
    assert "rows" not in described.structured_content
    assert compared.structured_content["text"].startswith("The other application")
    assert "shows no rows" in refusal(server, "explain", {"row": 0})
    assert "the other case's values" in refusal(server, "compare", {"case": case, "other": 0})


def test_a_server_about_one_case_takes_no_other(project, loan):
    server = serving(project, "case", project.row(4))
    tools, result = session(server, ("explain", {}))
    assert list(tools["explain"].input_schema["properties"]) == ["audience"]
    assert result.structured_content == loan.explain(project.row(4)).to_dict()
    assert "about one case" in refusal(server, "explain", {"case": project.usual_case})


def test_the_case_scope_keeps_back_names_and_staff_audiences():
    people = pd.DataFrame({"name": [f"person {number}" for number in range(20)], "x": range(20)})
    profile = read_profile({"audiences": {"staff": {"like": "expert"}}})
    server = serving(Project.of(lambda cases: cases.x / 20, people, *profile), "case")
    tools, described = session(server, ("describe_model", {}))
    assert "person 1" not in repr((tools, described))
    case = {"name": "somebody", "x": 3}
    _, unknown = session(server, ("what_if", {"case": case, "changes": {"name": "person"}}))
    assert not unknown.is_error, "a refusal would tell who isn't in the data"
    assert "person 1" not in repr(unknown)
    assert "no audience called 'staff'" in refusal(server, "explain", {"case": case, "audience": "staff"})


def test_the_command_serves_standard_input_and_output_though_the_model_prints(tmp_path):
    (tmp_path / "model.py").write_text(
        "print('loading')\ndef double(cases):\n    print('called')\n    return cases.x * 2.0\n"
    )
    (tmp_path / "data.csv").write_text("x\n" + "".join(f"{number}\n" for number in range(20)))
    (tmp_path / "saywhy.yaml").write_text("version: 1\nmodel: model.py:double\ndata: data.csv\n")
    arguments = ["-m", "saywhy", "mcp", str(tmp_path), "--trust-code", "--scope", "case", "--row", "3"]
    _, result = session(
        StdioServerParameters(command=sys.executable, args=arguments), ("what_if", {"changes": {"x": "+2"}})
    )
    assert result.structured_content["decision"]["value"] == 10


def test_a_lenders_model_is_described_with_its_bands_and_codes():
    _, result = session(serving(Project.load("bureau"), "all"), ("describe_model", {}))
    inputs = {each["name"]: each for each in result.structured_content["inputs"]}
    assert [each.get("starts_at") for each in result.structured_content["outcomes"]] == [None, 0.5, 0.75]
    assert inputs["history_months"]["special"] == [{"value": -9, "label": "no bureau record"}]
    assert "log_income" not in inputs
