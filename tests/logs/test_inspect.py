import json

from screenmine.cli.inspect import inspect

LOG = "Case;Variant;Time;MorKeyb;NameApp;Screenshot\n7;2;10:01;1;\x1b[2J;a.png\n7;2;10:00;0;M;b.png\n"


def test_it_shows_how_a_log_was_understood(write, capsys):
    write("a.png")
    inspect([write("log.csv", LOG)])
    shown = " ".join(capsys.readouterr().out.split())
    for part in ("ScreenRPA, 2 events", "ignore Variant", "Cases 1", "1 missing: b.png", "out of order: 1"):
        assert part in shown
    assert "\x1b" not in shown


def test_it_prints_every_event_as_json(write, capsys):
    inspect([write("log.csv", LOG)], as_json=True, column=["ignore=screenshot"])
    assert [event["case_id"] for event in json.loads(capsys.readouterr().out)] == ["7", "7"]
