import pytest

from saywhy import Explainer


@pytest.fixture(scope="session")
def iris():
    return Explainer.load("iris")


@pytest.fixture(scope="session")
def loan():
    return Explainer.load("loan")


@pytest.fixture(scope="session")
def cars():
    return Explainer.load("cars")


@pytest.fixture(scope="session")
def tumour():
    return Explainer.load("tumour")
