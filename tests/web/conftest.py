from contextlib import ExitStack, closing

import pytest
import servers
from fastapi.testclient import TestClient

from saywhy.letters.source import Source
from saywhy.web.app import create_app
from saywhy.web.picture_worker import PictureWorker
from saywhy.web.service import Options, Service
from saywhy.web.storage.store import Store


class Site(TestClient):
    """A client whose routes are relative to the API."""

    def start(self, **request):
        return self.post("conversations", json=request).raise_for_status().json()["id"]

    def ask(self, conversation, text):
        return self.post(f"conversations/{conversation}/messages", json={"text": text}).raise_for_status().json()

    def questions(self, conversation):
        return [turn["question"] for turn in self.get(f"conversations/{conversation}").json()["turns"]]

    def holding(self, token):
        return Site(self.app, str(self.base_url), headers={"Authorization": f"Bearer {token}"})

    def invite(self, **request):
        """The holder of a new link, and their conversation."""
        link = self.post("links", json=request).raise_for_status().json()
        return self.holding(link["token"]), link["conversation"]


@pytest.fixture(scope="session")
def picture_worker(loan):
    with closing(PictureWorker(Source.of(loan._project, "loan", "layperson", trust_code=False))) as picture_worker:
        yield picture_worker


@pytest.fixture
def open_site(loan, picture_worker, tmp_path):
    """Each call is another worker, or a restart, on the same store."""
    with ExitStack() as opened:

        def open_site(explainer=loan, store=tmp_path / "store.db", client="127.0.0.1", engine=None, **options):
            kept = opened.enter_context(closing(Store(store)))
            service = Service(
                explainer._answerer,
                kept,
                engine or explainer._answerer.engine("embedded"),
                picture_worker,
                Options(**options),
            )
            return opened.enter_context(Site(create_app(service), "http://127.0.0.1/api/v1/", client=(client, 50_000)))

        yield open_site


@pytest.fixture
def site(open_site):
    return open_site()


@pytest.fixture(scope="session")
def cluster():
    with servers.postgresql_cluster() as folder:
        yield folder


@pytest.fixture
def postgresql(cluster):
    return servers.new_database(cluster)


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, tmp_path):
    return request.getfixturevalue("postgresql") if request.param == "postgresql" else tmp_path / "store.db"
