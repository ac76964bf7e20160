"""Has a release write the fixtures that later ones are held to. All the data is synthetic.

RELEASE/.venv/bin/python tests/promises/write_fixtures.py tests/promises/COMMIT
"""

import csv
import datetime
import inspect
import json
import random
import re
import resource
import shlex
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import yaml
from harness import TOKEN, json_lines, restore, routes_in, saywhy, serving

from saywhy import Explainer, Letter

MODEL = '''"""Models of synthetic loans, in plain arithmetic so that no library's version moves their outputs."""

import numpy as np
import pandas as pd


def score(cases):
    years = (pd.Timestamp("2025-01-01") - pd.to_datetime(cases["opened"])).dt.days / 365
    return (
        0.03 * (cases["income"] - 50)
        - 0.00016 * (cases["amount"] - 12000)
        - 0.9 * cases["burden"]
        + 0.04 * (cases["age"] - 40).clip(upper=0)
        + 0.05 * years
        + 0.00008 * cases["savings"].astype(float).fillna(0)
        + cases["history"].astype(str).map({"poor": -1.0, "fair": 0.0, "good": 0.7}).fillna(0)
        + 0.6 * cases["home_own"]
        - 0.3 * cases["home_rent"]
    ).astype(float)


def decide(cases):
    chance = 1 / (1 + np.exp(-score(cases)))
    return pd.DataFrame({"bad": 1 - chance, "good": chance})


def limit(cases):
    return 20 + 3 * score(cases)
'''

CREDIT = """
subject: application
personal: true
ignore: [branch]
case: {income: 38, amount: 16000, age: 45, opened: "2021-03-01", savings: 2000, history: fair,
       home_own: 0, home_rent: 1, home_family: 0}
outcomes:
  good: {label: approved, synonyms: [accepted], event: repayment, preferred: true, threshold: 0.6}
  bad: {label: declined, noun: false}
features:
  income: {label: yearly income, unit: $, scale: 1000, range: [10, 120], synonyms: [takings], reason_code: R01,
           description: What you earn in a year before tax.}
  amount: {label: loan amount, unit: $, range: [1000, null], change: down, reason_code: R02}
  burden: {label: debt ratio, formula: amount / (1000 * income)}
  age: {unit: years, protected: true}
  opened: {label: account opening date, change: never, range: [2012-01-01, 2024-12-31]}
  savings: {unit: $, change: up, range: [0, 400 * income], reason_code: R03}
  history: {label: credit history, order: [poor, fair, good], values: {fair: middling}, reason_code: R04}
  home: {label: housing, change: any, reason_code: R05}
concepts:
  means: [income, savings]
  finances: [means, amount]
audiences:
  expert: {labels: {burden: loan-to-income ratio}}
  branch staff:
    like: expert
    subject: file
    labels: {means: resources}
    features: {history: {label: bureau grade, synonyms: [grade], description: From the bureau., values: {fair: B}}}
    outcomes: {good: {label: granted, synonyms: [passed], event: full repayment, noun: false}}
    concepts: {means: [income, savings]}
    scales: {importance: [minor, moderate, major], mode: absolute}
    templates: staff
scales: {utility: [weak, ordinary, strong], mode: relative}
training: {used_data: false, held_out: {accuracy: 0.8, auc: 0.85}}
letter:
  sender: Example Bank
  contact: reviews@example.org
  address: [1 Example Street, Exampleton]
  signature: [Alex Example, Head of Lending]
  notice: You may complain to the ombudsman.
  automated: true
  paper: letter
  columns: {name: [first_name, last_name], address: street, reference: file_no, decision: verdict}
"""
LIMIT = """
model: model.py:limit
ignore: [branch, outcome]
subject: account
personal: false
neutral_cu: 0.5
output: {label: credit limit, synonyms: [ceiling], unit: $, scale: 1000, better: higher, range: [0, 40]}
"""

HEADER = "file_no,first_name,last_name,street,branch,verdict,"
HEADER += "income,amount,age,opened,savings,history,home_own,home_rent,home_family\n"
DECLINED = "A-1,Zoë,Example,2 Sample Road,North,bad,38,16000,45,2021-03-01,2000,fair,0,1,0\n"
APPROVED = "A-2,Sam,Example,3 Sample Road,South,good,130,6000,52,2014-06-01,,good,1,0,0\n"
HELD = "A-3,Kim,Example,4 Sample Road,North,good,45,13000,19,2023-01-01,3000,fair,0,0,1\n"
REFUSED = "A-4,Lee,Example,5 Sample Road,South,bad,plenty,9000,33,2020-01-01,500,poor,0,1,0\n"
CASE = yaml.safe_load(CREDIT)["case"] | {"file_no": "A-1", "first_name": "Zoë", "last_name": "Example"}
CASE |= {"street": "2 Sample Road", "branch": "North", "verdict": "bad"}

# Every name in docs/templates.md.
VIEW = "is_value measure figure out shows_cutoff needs average standing is_high voice show(view.out)"
INPUT = "input label value quoted name topic held brief stated supposed is_fact is_plural"
INPUT += ' verb("is","are") label_verb("is","are")'
REASON = "side helps matters is_slight lean degree importance utility lowest highest is_flat protected is_concept"
REASON += " effect.ci effect.cu effect.neutral_cu effect.influence effect.cmin effect.cmax effect.exact"
USUAL = "middle quartiles|join seen|join tried|join is_category description"
LETTER = "sender sender_address|join contact signature|join notice|join automated name address|join reference date"
LETTER += " link model is_to_name"
FILTERS = '"a"|cap "egg"|a "loan"|plural "loan"|plural(1) "abc"|list|listed "ab"|list|listed("or") 3|count 1500|number'
FILTERS += " 0.416|percent 0.5|fixed(3,true)"


def printed(names, of=""):
    return "".join(f"{re.sub(r'[(|].*', '', name)}={{{{ shown({of}{name}) }}}};\n" for name in names.split())


def each(item, items, body):
    return f"{{% for {item} in {items} %}}\n¶ {item}:\n{body}{{% endfor %}}\n"


EVERY_MESSAGE = (
    "{% macro shown(x) %}{{ x|fixed(4, true) if x is float else x }}{% endmacro %}\n¶ Every message:\n"
    + printed("subject the_case you output")
    + printed(VIEW, "view.")
    + "{% if not view.is_value %}\n"
    + printed("chosen.label target.label", "view.")
    + each("outcome", "view.outcomes", printed("label name noun predicate form", "outcome."))
    + "{% endif %}\n"
)
EVERY_LETTER = (
    EVERY_MESSAGE
    # dcc291a gives `weaker` to a letter, but its check calls the name undefined unless the template sets it.
    + "{% set weaker = weaker %}\n"
    + "¶ # Title\n¶ ## Heading\n¶\n- bullet\n¶\n1. first\n1. second\n¶\n| a | b | c |\n| 1 | 2 | 3 |\n"
    + "¶\n| label | value |\n¶\n| a line\n| another\n¶ [picture]\n¶ Filters:\n"
    + "".join(f"{{{{ {use} }}}};\n" for use in FILTERS.split())
    + printed(LETTER, "letter.")
    + printed('details.get("branch","") holds|join weaker anything_matters is_grouped is_welcome sought exhaustive')
    + printed("output_range|join places")
    + printed("reference_rows average_output gives_probabilities rule.threshold", "background.")
    + "{% if aim %}aim={{ aim.label }};{% endif %}\n"
    + "{% if runner_up %}runner-up={{ runner_up.outcome.label }} {{ runner_up.figure }};{% endif %}\n"
    + each("outcome, score", "scores", printed("outcome.label score"))
    + each("input", "outside + missing", printed("held", "input."))
    + each("input", "inputs", printed("brief side", "input."))
    + each(
        "reason",
        "principal[:1] + opposed[:1] + table[-1:]",
        printed(f"{INPUT} {REASON} code is_clause usual_range standing", "reason.")
        + f"{{% if reason.usual %}}\n{printed(USUAL, 'reason.usual.')}{{% endif %}}\n",
    )
    + each(
        "route",
        "routes",
        printed("figure after.figure", "route.")
        + each("edit", "route.edits", printed("new.held old.held instead_of", "edit.")),
    )
)

# One for each message that differs by audience, and then one for most of the others.
RETOLD = (
    "was I approved?; why?; why not approved?; top 3; anything else?; does my income matter?; but my income is high;"
    "what about my finances?; which matters more, income or savings?; put that in writing"
)
OTHERS = (
    "how close was it?; what income do you have for me?; is my income high?; what does yearly income mean?;"
    "what if my takings were 70k?; what can I do?; at what loan amount would it flip?; my savings are actually 7000;"
    "why?; shorter; show me a chart; undo; undo; show cases like mine; how accurate is it?; is it fair?; what is CU?;"
    "what data was it trained on?; how does the model work?; what inputs does it use?; who are you?; I want to appeal;"
    "what can I ask?; thanks; what's the weather?; how many people are under 30?; show me some of them;"
    "what is their average income?; why are they declined?; what matters most for them?;"
    "what does the model predict for them?; how likely are they to be approved?; what are their true labels?;"
    "what if they all borrowed 500 less?; where does the model make mistakes?; which features interact?;"
    "explain row 999; explain row 12; start over"
)
NUMBERS = "what is the estimate?; why?; does income matter?; what if income were 70k?; how can it get above 22000?"

# What was said before the store was put away, and what is said after it is opened.
CONVERSATIONS = {
    "an ask-back": ({}, ["what is my credit history?", "what if 5000?"], ["2"]),
    "a list of reasons": ({"audience": "branch staff"}, ["top 2"], ["tell me more"]),
    "a what-if": ({}, ["what if my age were 30?"], ["and 40?", "what if I also borrowed 8000?"]),
    "a correction": ({}, ["my savings are actually 7000"], ["was I approved?", "undo"]),
    "advice with a kept input": ({}, ["what can I do without changing my income?"], ["tell me more"]),
    "a group": ({"row": 3}, ["how many people are under 30?"], ["how many of them have poor credit history?"]),
    "a link": (None, ["why?"], ["show cases like mine", "what if my income were 70k?"]),
}

FLAGS = {
    "explain": "credit --row 1 --case {} --audience expert --json --trust-code",
    "chat": "credit --row 1 --case {} --audience expert --engine embedded --json --trust-code",
    "init": "a.csv --out a --target a --model a --predict classes --columns a,b --ignore a --trust-code --force",
    "check": "credit --cases 5 --strict --json --trust-code",
    "justify": "credit a.csv --out a --audience expert --format pdf --date 2025-03-31 --advice --no-advice --force"
    " --workers 1 --scheduler a --links --days 1 --url a --store a --trust-code",
    "verify": "credit a --workers 1 --trust-code",
    "templates": "a --only letter --force",
    "serve": "credit --port 0 --host 127.0.0.1 --url a --store a --engine embedded --keep-days 1 --rate 1 --trust-code",
    "link": "credit --row 1 --case {} --audience expert --days 1 --reference a --url a --store a --trust-code",
    "rasa setup": "--python a --project a",
    "rasa run": "credit --row 1 --case {} --audience expert --port 0 --host 127.0.0.1 --owner-port 0 --assigned-only"
    " --project a --trust-code",
    "rasa export": "a",
}

FREE = {"text", "follow_ups", "blocks", "pictures", "detail", "message", "svg", "alt", "title", "found", "remedy"}
FREE |= {"id", "url", "token", "conversation", "expires", "link_expires", "last_used", "saywhy", "letter_formats"}

# A link lasts ten years at most, so the release makes those here with its clock moved.
WITH_CLOCK_MOVED = """
import datetime, runpy, pandas, sqlalchemy
class Moved(datetime.datetime):
    @classmethod
    def now(cls, tz=None):
        return super().now(tz).replace(year={year}, month=1, day=1)
datetime.datetime = Moved
runpy.run_module("saywhy", run_name="__main__")
"""


def facts(value, free=FREE):
    """Without the wording, which later releases may change."""
    if isinstance(value, dict):
        marks = {str: "<text>", list: "<list>"}
        return {
            key: marks[type(item)] if key in free and item != "" and type(item) in marks else facts(item, free)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [facts(item, free) for item in value]
    return float(f"{value:.7g}") if isinstance(value, float) else value


def only(mapping, keys):
    return {key: mapping[key] for key in keys.split()}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def expect(out, name, entries):
    """An entry a line, to keep the files small."""
    lines = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in entries.items())
    write(out / "expected" / f"{name}.json", "{\n" + ",\n".join(lines) + "\n}\n")


def run(folder, line, status=0, **options):
    done = saywhy(folder, *shlex.split(line), **options)
    assert done.returncode == status, (line, done.returncode, done.stdout, done.stderr)
    return done.stdout


def write_data(path):
    chance = random.Random(1)
    with path.open("w", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow([*HEADER.strip().split(",")[6:], "burden", "branch", "outcome"])
        for _ in range(80):
            income, amount, home = chance.randint(20, 95), chance.randint(20, 240) * 100, chance.randrange(3)
            opened = datetime.date(2013, 1, 1) + datetime.timedelta(chance.randrange(4000))
            savings = "" if chance.random() < 0.1 else chance.randint(0, 80) * 100
            own = [chance.randint(19, 70), opened, savings, chance.choice(["poor", "fair", "good"])]
            homes = [int(home == each) for each in range(3)]
            outcome = "good" if income * 220 - amount + chance.gauss(0, 4000) > 0 else "bad"
            branch = chance.choice(["North", "South"])
            rows.writerow([income, amount, *own, *homes, round(amount / income / 1000, 6), branch, outcome])


def write_profiles(out, scratch):
    def save(name, profile):
        write(out / "credit" / name, yaml.safe_dump(profile, sort_keys=False, default_flow_style=None, width=120))

    write_data(scratch / "loans.csv")
    write(out / "credit/model.py", MODEL)
    arguments = "--target outcome --ignore branch --model credit/model.py:decide --out credit --trust-code"
    run(out, f"init {shlex.quote(str(scratch / 'loans.csv'))} {arguments}")
    shutil.copy(out / "credit/saywhy.yaml", out / "credit/unedited.yaml")
    started, edits = yaml.safe_load((out / "credit/saywhy.yaml").read_bytes()), yaml.safe_load(CREDIT)
    features = {name: (started["features"].get(name) or {}) | keys for name, keys in edits["features"].items()}
    credit = started | edits | {"features": features}
    save("saywhy.yaml", credit)
    write(out / "credit/staff/verdict.j2", "For staff: {{ the_case }} was {{ view.chosen.label }}.\n")

    run(out, "templates credit/words")
    words = out / "credit/words/en"
    letter = (words / "layperson/letter.j2").read_text(encoding="utf-8")
    write(words / "layperson/letter.j2", letter + '¶ Sent by our {{ details.get("branch", "head") }} office.\n')
    write(words / "layperson/contest.j2", "Write to our appeals desk about {{ the_case }}.\n")
    write(words / "auditor/verdict.j2", EVERY_MESSAGE)
    write(words / "auditor/letter.j2", EVERY_LETTER)
    auditor = {"auditor": {"like": "analyst"}}
    save("worded.yaml", credit | {"templates": "words", "audiences": credit["audiences"] | auditor})
    shared = only(credit, "version data features concepts") | {"letter": only(credit["letter"], "sender contact")}
    save("limit.yaml", shared | yaml.safe_load(LIMIT) | {"templates": "words", "audiences": auditor})


def write_letters(out, store):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (7000, 7000))

    write(out / "cases.csv", HEADER + DECLINED + APPROVED + HELD + REFUSED)
    write(out / "sound.csv", HEADER + DECLINED + APPROVED)
    write(out / "held.csv", HEADER + HELD)
    usual = "--date 2025-03-31 --workers 1 --trust-code"
    links = f"--links --days 3650 --url https://why.example.org --store {shlex.quote(str(store))}"
    later = ("-c", WITH_CLOCK_MOVED.format(year=2200))
    run(out, f"justify credit cases.csv --out letters {usual} {links}", 1, start=later)
    run(out, f"justify credit/worded.yaml sound.csv --out audited --audience auditor --format md {usual}")
    line = f"justify credit/worded.yaml cases.csv --out interrupted {usual}"
    run(out, line, 2, start=("-B", "-m", "saywhy"), preexec_fn=fill_the_disk)
    assert 0 < (out / "interrupted/record.jsonl").read_bytes().count(b"\n") < 4


def write_store(out, store):
    def link(year, reference):
        line = f"link credit --days 3650 --reference {reference} --trust-code --store {shlex.quote(str(store))}"
        return run(out, line, start=("-c", WITH_CLOCK_MOVED.format(year=year))).strip().partition("#link=")[2]

    def ask(path, question, token):
        status, reply = send("POST", f"{path}/messages", {"text": question}, token)
        assert status == 200, reply
        return reply

    def standing(case):
        values = [only(each, "input present trial corrected") for each in case["values"]]
        return facts(only(case, "on_record row audience") | {"values": values})

    expired, kept = link(2000, "old"), {}
    with serving(out, store) as send:
        for name, (start, before, _) in CONVERSATIONS.items():
            token = link(2200, "B-7") if start is None else TOKEN
            if start is None:
                conversation = send("GET", "/api/v1/session", token=token)[1]["conversation"]
            else:
                conversation = send("POST", "/api/v1/conversations", start)[1]["id"]
            path = f"/api/v1/conversations/{conversation}"
            for question in before:
                ask(path, question, token)
            whole = send("GET", path, token=token)[1]
            turns = [only(turn, "number question answer") for turn in whole["turns"]]
            stored = whole | {"case": standing(whole["case"]), "turns": turns}
            pictures = [len(turn["pictures"]) for turn in whole["turns"]]
            kept[name] = {"path": path, "token": token, "stored": stored, "pictures": pictures}
        listed, misunderstood = (send("GET", f"/api/v1/{name}")[1] for name in ("conversations", "misunderstood"))
    with closing(sqlite3.connect(store)) as database:
        write(out / "store.sql", "\n".join(database.iterdump()) + "\n")
    assert kept["an ask-back"]["stored"]["turns"][-1]["answer"]["intent"] == "clarify"
    expect(out, "store", {"expired link": expired, "listed": listed, "misunderstood": misunderstood})

    restore(out / "store.sql", store.with_name("reopened.db"))
    with serving(out, store.with_name("reopened.db")) as send:
        for name, (_, _, after) in CONVERSATIONS.items():
            replies = [ask(kept[name]["path"], question, kept[name]["token"]) for question in after]
            for reply in replies:
                print(f"{name} > {reply['question']}\n  {reply['answer']['text']}")
            kept[name]["continued"] = [facts(only(reply, "number question answer")) for reply in replies]
            kept[name]["case after"] = standing(replies[-1]["case"])
        expect(out, "conversations", kept)
        expect(out, "openapi", routes_in(send("GET", "/openapi.json")[1]))
        write_requests(out, send)


def write_requests(out, send):
    own = "/api/v1/conversations/ID"
    letter = {"case": CASE, "date": "2025-03-31", "reference": "C-1"}
    requests = {
        "health": ("GET", "/health", None),
        "session": ("GET", "/api/v1/session", None),
        "explain": ("POST", "/api/v1/explain", {"row": 7, "audience": "expert"}),
        "no such row": ("POST", "/api/v1/explain", {"row": 999}),
        "justify": ("POST", "/api/v1/justify", letter | {"link": False}),
        "link": ("POST", "/api/v1/links", letter | {"days": 2, "audience": "expert"}),
        "list": ("GET", "/api/v1/conversations?reference=C-1&most=5", None),
        "start": ("POST", "/api/v1/conversations", {"case": CASE, "scope": "case"}),
        "suppose": ("POST", f"{own}/messages", {"changes": {"amount": 8000}}),
        "empty message": ("POST", f"{own}/messages", {}),
        "letter": ("GET", f"{own}/letter?format=md", None),
        "delete": ("DELETE", own, None),
        "deleted": ("GET", own, None),
    }
    steps, conversation = {}, ""
    for name, (method, path, body) in requests.items():
        status, reply = send(method, path.replace("ID", conversation), body)
        conversation = reply["id"] if name == "start" else conversation
        reply = "<text>" if reply and isinstance(reply, str) else facts(reply, FREE | {"fingerprints"})
        steps[name] = {"method": method, "path": path, "body": body, "status": status, "reply": reply}
    expect(out, "requests", steps)


def write_commands(out, scratch):
    for command, arguments in FLAGS.items():
        named = set(re.findall(r"(?<![\w`-])--[a-z-]+", run(out, f"{command} --help")))
        assert named - {"--help"} <= set(arguments.split()), f"Add the new flags of {command} to FLAGS: {named}"
    expect(out, "flags", FLAGS)

    copy, case = shutil.copytree(out, scratch / "copy"), shlex.quote(json.dumps(CASE))
    justify = "justify credit --trust-code --workers 1 --date 2025-03-31 --out new"
    commands = {
        "explain": (f"explain credit --case {case} --audience analyst --json --trust-code", 0, ""),
        "chat": ("chat credit --row 2 --engine embedded --json --trust-code", 0, "why? and how close was it?\ntop 2\n"),
        "untrusted code": ("explain credit", 2, ""),
        "all written": (f"{justify} sound.csv --audience expert --format none --no-advice", 0, ""),
        "some held": (f"{justify} held.csv --format html --force", 3, ""),
    }
    steps = {}
    for name, (line, status, stdin) in commands.items():
        output = run(copy, line, status, stdin=stdin)
        steps[name] = {"arguments": shlex.split(line), "stdin": stdin, "status": status}
        steps[name] |= {"json": facts(json_lines(output))} if "--json" in line else {}
    expect(out, "commands", steps)
    report = json.loads(run(out, "check credit/worded.yaml --cases 10 --json --trust-code"))
    expect(out, "check", facts(report))

    run(copy, "justify credit/worded.yaml cases.csv --out interrupted --trust-code", 1)
    record = json_lines((copy / "interrupted/record.jsonl").read_text(encoding="utf-8"))
    expect(out, "resumed", {"statuses": [line["status"] for line in record], "text": record[2]["text"]})

    run(copy, "rasa export assistant")
    for name in ("domain.yml", "data/rules.yml"):
        write(out / "rasa" / name, (copy / "assistant" / name).read_text(encoding="utf-8"))
    # The rest of this file names the Python that wrote it.
    marker = yaml.safe_load((copy / "assistant/saywhy-assistant.yml").read_bytes())
    write(out / "rasa/saywhy-assistant.yml", yaml.safe_dump(only(marker, "version")))


def write_python(out):
    explainers = {path.name: Explainer.load(path, trust_code=True) for path in sorted(out.glob("credit/*.yaml"))}
    credit = explainers["saywhy.yaml"]
    calls = {"Explainer": Explainer, "Letter.render": Letter.render, "Chat.ask": type(credit.chat(CASE)).ask}
    calls |= {f"Explainer.{name}": getattr(Explainer, name) for name in vars(Explainer) if not name.startswith("_")}
    signatures = {
        name: [
            {"name": each.name, "positional": each.kind is not each.KEYWORD_ONLY}
            | ({} if each.default is each.empty else {"default": each.default})
            for each in inspect.signature(call).parameters.values()
            if each.name != "self"
        ]
        for name, call in calls.items()
    }
    expect(out, "signatures", signatures)
    case = CASE | {"burden": 16 / 38}
    expected = {"case": case, "letter": facts(credit.justify(case, date="2025-03-31").to_dict())}
    expected["answers"] = {name: facts(each.explain(case).to_dict()) for name, each in explainers.items()}
    expected["ciu"] = facts(credit.ciu(case, ["income", "opened", "home", "finances"]).to_dict("list"))
    expect(out, "python", expected)

    chats = [("worded.yaml", "layperson", f"{RETOLD};{OTHERS}"), ("limit.yaml", "layperson", NUMBERS)]
    chats += [("worded.yaml", "expert", RETOLD), ("worded.yaml", "analyst", RETOLD)]
    asked = {}
    for profile, audience, questions in chats:
        chat = explainers[profile].chat(case, audience)
        answers = [(question.strip(), chat.ask(question)) for question in questions.split(";")]
        turns = [[question, facts(only(answer.to_dict(), "text intent decision"))] for question, answer in answers]
        asked[f"{profile} {audience}"] = {"profile": profile, "audience": audience, "turns": turns}
    expect(out, "chats", asked)

    edited = [
        ("saywhy.yaml", "branch staff", "was I approved?"),
        ("worded.yaml", "layperson", "I want to appeal"),
        ("worded.yaml", "auditor", "was I approved?"),
        ("limit.yaml", "auditor", "what is the estimate?"),
    ]
    said = [[*each, explainers[each[0]].chat(case, each[1]).ask(each[2]).text] for each in edited]
    worded = [("limit.yaml", "auditor"), ("worded.yaml", "expert"), ("worded.yaml", "analyst")]
    written = [[*each, explainers[each[0]].justify(case, each[1], date="2025-03-31").text] for each in worded]
    expect(out, "wording", {"answers": said, "letters": written})


def main(out):
    out.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_profiles(out, scratch)
        write_python(out)
        write_letters(out, scratch / "store.db")
        write_store(out, scratch / "store.db")
        write_commands(out, scratch)
    for path in list(out.glob("*/.lock")):
        path.unlink()
    for path in list(out.rglob("__pycache__")):
        shutil.rmtree(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
