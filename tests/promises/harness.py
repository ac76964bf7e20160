"""Drives saywhy from outside, for the tests and for the script that writes their fixtures."""

import http.client
import json
import math
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager

TOKEN = "the-owner-of-synthetic-data"
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("SAYWHY_")} | {
    "SAYWHY_TOKEN": TOKEN,
    "PYTHONUTF8": "1",
    "COLUMNS": "200",
}
# Without bytecode, every command spends most of its time compiling the libraries again.
if ENVIRONMENT.pop("PYTHONDONTWRITEBYTECODE", None):
    BYTECODE = tempfile.TemporaryDirectory()
    ENVIRONMENT.setdefault("PYTHONPYCACHEPREFIX", BYTECODE.name)

# In a fixture, these stand for what may be reworded or differs from run to run. Only its type is promised.
ANY = {"<text>": str, "<list>": list}
# These are keyed by the data's columns, so one more key is another fact and no addition to the format.
BY_COLUMN = {"changes", "on_record", "details"}

# Two results have been corrected since dcc291a. Its advice was barely over the line, so advice is held to its inputs
# and its outcome, and not to its amounts. It never varied a derived input, so what it said of the debt ratio is void.
CORRECTED = re.compile(r"suggestions\[\d+\]\.(changes\.\w+|decision\.value)$|facts\.weaker$")
DERIVED, ABOUT_DERIVED = "burden", re.compile(r"\bratio\b")
ADVICE = re.compile(r"instead of|^route:|^edit:")


def saywhy(folder, *arguments, stdin="", start=("-m", "saywhy"), **options):
    command = [sys.executable, *start, *map(str, arguments)]
    return subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, input=stdin, capture_output=True, encoding="utf-8", **options
    )


@contextmanager
def serving(folder, store):
    """Gives a function that sends a request to `saywhy serve`, and returns the status and the body."""
    command = [sys.executable, "-m", "saywhy", "serve", "credit", "--trust-code", "--store", store]
    command += ["--host", "127.0.0.1", "--port", "0", "--engine", "embedded", "--rate", "1000"]
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(
                filter(None, (re.search(r"http://127\.0\.0\.1:(\d+)", line) for line in server.stdout)), None
            )
            assert address, "saywhy serve ended without giving its address."

            def send(method, path, body=None, token=TOKEN):
                headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
                with closing(http.client.HTTPConnection("127.0.0.1", int(address[1]), timeout=300)) as connection:
                    connection.request(method, path, None if body is None else json.dumps(body), headers)
                    reply = connection.getresponse()
                    content = reply.read().decode(errors="replace")
                    is_json = content and "json" in reply.getheader("Content-Type", "")
                    return reply.status, json.loads(content) if is_json else content

            yield send
        finally:
            server.terminate()


def restore(dump, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def lost(then, now, place=""):
    """Each way in which `now` falls short of `then`. Added keys are no loss."""
    if isinstance(then, dict) and isinstance(now, dict):
        added = now.keys() - then.keys() if place.rpartition(".")[2] in BY_COLUMN else ()
        losses = [f"{place} has gained {key}" for key in added]
        for key, value in then.items():
            losses += lost(value, now[key], f"{place}.{key}") if key in now else [f"{place}.{key} is gone"]
        return losses
    if place.endswith("reasons") and isinstance(then, list) and any(each["input"] == DERIVED for each in now):
        then, now = ([each for each in side if each["input"] != DERIVED] for side in (then, now))
        then = then[: len(now)]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [loss for at, value in enumerate(then) for loss in lost(value, now[at], f"{place}[{at}]")]
    if isinstance(then, str) and then in ANY:
        is_kept = isinstance(now, ANY[then]) and now != ""
    elif CORRECTED.search(place) and type(then) in (int, float):
        is_kept = type(now) in (int, float)
    elif isinstance(then, float) and type(now) in (int, float):
        is_kept = math.isclose(then, now, rel_tol=1e-5, abs_tol=1e-6)
    else:
        is_kept = then == now and isinstance(then, bool) == isinstance(now, bool)
    return [] if is_kept else [f"{place} was {then!r} and is {now!r}"]


def as_promised(letter):
    """A letter's lines, without what has been corrected."""
    lines = (line for line in letter.splitlines() if not ABOUT_DERIVED.search(line))
    return [re.sub(r"\d[\d,.]*", "0", line) if ADVICE.search(line) else line for line in lines]


def routes_in(description):
    """From an OpenAPI description, each route's fields, and those that a request must give. Schemas' names are free."""

    def fields(schema, place, seen=()):
        if name := schema.get("$ref", "").rpartition("/")[2]:
            if name not in seen:
                yield from fields(description["components"]["schemas"][name], place, (*seen, name))
            return
        for each in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
            yield from fields(each, place, seen)
        if "items" in schema:
            yield from fields(schema["items"], place, seen)
        if not place.startswith("response"):
            yield from ((f"{place}={value}", False) for value in schema.get("enum", ()))
        for name, each in schema.get("properties", {}).items():
            yield f"{place}.{name}", name in schema.get("required", ()) and place == "request"
            yield from fields(each, f"{place}.{name}", seen)

    def in_body(part, place):
        return fields(part.get("content", {}).get("application/json", {}).get("schema", {}), place)

    routes = {}
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            found = list(in_body(route.get("requestBody", {}), "request"))
            for each in route.get("parameters", ()):
                if each["in"] != "path":
                    place = f"{each['in']}.{each['name']}"
                    found += [(place, each.get("required", False)), *fields(each["schema"], place)]
            for status, reply in route["responses"].items():
                if status.startswith("2"):
                    found += [(f"status {status}", False), *in_body(reply, "response")]
            routes[method.upper() + " " + re.sub(r"{.*?}", "{}", path)] = {
                "fields": sorted({name for name, _ in found}),
                "required": sorted({name for name, is_required in found if is_required}),
            }
    return routes


def for_each(name):
    """Runs a test with each entry of a release's `expected/NAME.json` as `entry`."""

    def mark(test):
        test.entries = name
        return test

    return mark
