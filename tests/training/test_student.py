import random

import pytest
import spacy
import torch
from spacy.training import Example
from toy_models import example

from dizgebert_spacy._finetuning.data import read_general
from dizgebert_spacy._pipeline.bundle import BUNDLE_PATH, read_bundle
from dizgebert_spacy._pipeline.lexicons import bundled_matcher
from dizgebert_spacy._training.drills import make_drills
from dizgebert_spacy._training.shrinking import main_axes, shrink
from dizgebert_spacy._training.student import Student

WIDTH = 64


@pytest.fixture(scope="module")
def teacher():
    return read_bundle(BUNDLE_PATH)[0]


def drills_of(examples, teacher):
    axes = torch.eye(teacher.network.width)[:, :WIDTH]
    return list(make_drills(examples, teacher, bundled_matcher(), axes))


def test_a_label_outweighs_the_teacher_who_answers_alone_without_one(teacher):
    nlp, text = spacy.blank("tr"), "Sonunda karar verdi."
    examples = [Example(nlp(text), nlp(text)), example(nlp, text, idioms=[])]
    unlabelled, refused = drills_of(examples, teacher)
    assert unlabelled.matches[0] > 0.9
    assert refused.matches[0] == pytest.approx(0.2 * unlabelled.matches[0])


def test_a_student_starts_near_its_teacher_and_comes_nearer(teacher):
    random.seed(0)
    torch.manual_seed(0)
    docs = read_general("replay", spacy.blank("tr"))[:40]
    sample = [[token.text for token in doc] for doc in docs]
    axes = main_axes(teacher.network(sample).states, WIDTH)
    examples = [Example(doc, doc) for doc in docs]
    drills = list(make_drills(examples, teacher, bundled_matcher(), axes))
    stage = shrink(teacher, sample, WIDTH, layers=2)
    student = Student(stage, drills)
    before = student.losses(drills).detach()
    assert stage.network.width == WIDTH
    assert before[2] < 0.15  # half of what states that tell nothing would give
    assert len(list(student.learn(drills, 50))) == 50
    assert student.losses(drills).sum() < 0.8 * before.sum()
