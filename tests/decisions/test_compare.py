from benchmarks.planted import column, table
from screenmine.cli.compare import say_table


def test_only_the_papers_learners_give_rules_for_a_coin_toss(capsys):
    branches = list("xyyxyxxxyxyyxxyxxxyx")
    say_table(table(branches, column("clock", range(20))))
    heading, _, default, cart, *_ = capsys.readouterr().out.splitlines()
    assert heading == "choice: decided 20 times, 60% of them the commonest way"
    assert default.split() == ["rules", "finds", "no", "rule"]
    assert cart.split()[0] == "cart"
    assert float(cart.split()[1].removesuffix("%")) < 60


def test_each_learner_gets_a_row_of_cross_validated_figures(capsys):
    say_table(table(["x", "y"] * 15, column("a", [True, False] * 15)))
    rows = [line.split()[:6] for line in capsys.readouterr().out.splitlines()[2:-1]]
    assert rows == [
        [name, "100.0%", "0", "1.00", "2", "1"] for name in ("rules", "cart", "id3", "c45", "chaid")
    ]
