from tests.deploy.programs import ROOT, run


def test_the_workflow_is_valid():
    assert run("actionlint", *ROOT.glob(".github/workflows/*.yaml")) == ""
