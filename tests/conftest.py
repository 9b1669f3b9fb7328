"""Fixtures that all tests share. Session fixtures are read-only: build your own to change one."""

import os

import pytest
from hypothesis import settings

os.environ["HF_HUB_OFFLINE"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def drop_in():
    """The bundled weights in a component that owns its encoder."""
    import spacy

    nlp = spacy.blank("tr")
    nlp.add_pipe("dizgebert_idiom")
    return nlp


@pytest.fixture(scope="session")
def loaded():
    """The bundled weights over a shared transformer."""
    import dizgebert_spacy

    return dizgebert_spacy.load()


@pytest.fixture(scope="session")
def toy_bert(tmp_path_factory):
    """The folder of a tiny random BERT, for wherever a Hugging Face model name goes."""
    from toy_models import write_toy_bert

    return write_toy_bert(tmp_path_factory.mktemp("toy_bert"))


@pytest.fixture(scope="session", params=["own", "shared"])
def echo(request, toy_bert):
    """A toy pipeline that finds just what the lexicon matches, with each kind of encoder."""
    from toy_models import echo_pipeline

    return echo_pipeline(toy_bert, request.param)
