import os
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
import psutil
import pytest

from dialogue.rasa.environment import install
from dialogue.rasa.errors import NoPythonForRasaError

TOKEN = "a-token-that-is-long-enough-for-the-owner"


@pytest.fixture(scope="session")
def rasa_installed():
    try:
        install()
    except NoPythonForRasaError:
        pytest.skip("Needs Python 3.10, for Rasa: uv python install 3.10, or saywhy rasa setup --python PATH")


@pytest.fixture(scope="session")
def rasa_under():
    """The Rasa processes that a process has started."""

    def find(pid):
        running = (child for child in psutil.Process(pid).children() if child.status() != psutil.STATUS_ZOMBIE)
        return [child for child in running if any(part.endswith("launcher.py") for part in child.cmdline())]

    return find


class Served:
    def __init__(self, process, client, log):
        self.process, self.client, self.log = process, client, log
        urls = re.findall(r"http://\S+", process.stdout.readline() + process.stdout.readline())
        assert len(urls) == 2, log.read_text()
        self.owner, self.webhook = urls

    def say(self, sender, message, **more):
        return self.client.post(self.webhook, json={"sender": sender, "message": message, **more}).json()

    def text(self, sender, *messages):
        """What the last of them is answered with."""
        return [" ".join(each.get("text", "") for each in self.say(sender, message)) for message in messages][-1]

    def assign(self, sender, token=TOKEN, **body):
        url = self.owner.replace("SENDER", sender)
        return self.client.put(url, json=body, headers={"Authorization": f"Bearer {token}"})


@pytest.fixture(scope="session")
def serving(rasa_installed):
    """Runs `saywhy rasa run loan` on a project, with its store and its log beside that."""

    @contextmanager
    def serving(project, **variables):
        folder = project.parent
        command = [sys.executable, "-m", "saywhy", "rasa", "run", "loan", "--project", project]
        command += ["--port", "0", "--owner-port", "0", "--store", folder / "store.db"]
        variables = {**os.environ, "SAYWHY_TOKEN": TOKEN, "TMPDIR": str(folder), **variables}
        with (
            (folder / "log").open("w") as errors,
            subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
            httpx.Client(timeout=120, trust_env=False) as client,
        ):
            try:
                yield Served(process, client, folder / "log")
            finally:
                process.terminate()

    return serving
