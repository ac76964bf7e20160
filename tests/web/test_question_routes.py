import pytest


@pytest.mark.parametrize(
    ("route", "arguments"),
    [
        ("why_not", {"outcome": "repaid"}),
        ("about", {"inputs": ["savings", "finances"]}),
        ("what_if", {"changes": {"loan_amount": "-10%", "has_guarantor": True}}),
        ("advise", {"keep": ["loan_amount"]}),
        ("tipping_point", {"input": "credit_score"}),
        ("compare", {"other": 7}),
    ],
)
def test_a_route_gives_pythons_answer_to_the_owner_alone_and_stores_nothing(route, arguments, site, loan):
    expected = getattr(loan, route)(loan._project.row(3), **arguments, audience="expert").to_dict()
    body = {"row": 3, "audience": "expert", **arguments}
    assert site.post(route, json=body).json() == expected
    assert site.get("conversations").json() == []
    holder, _ = site.invite(row=3)
    assert holder.post(route, json=body).status_code == 403


@pytest.mark.parametrize(
    ("route", "body", "complaint"),
    [
        ("what_if", {}, "changes: Field required."),
        ("what_if", {"changes": {"savings": [1]}}, "changes.savings: a value is a finite number"),
        ("what_if", {"changes": {"housing": "boat"}}, "'housing' can't be 'boat'. Choose from: "),
        ("about", {"inputs": 3}, "inputs: give a list of names."),
        ("compare", {"other": "five"}, "other: give an object"),
        ("advise", {"outcome": "maybe"}, "outcome: 'maybe' is not one of the model's classes."),
    ],
)
def test_a_mistake_gets_one_sentence(route, body, complaint, site):
    response = site.post(route, json=body)
    assert response.status_code == 422
    assert response.json()["detail"].startswith(complaint)
