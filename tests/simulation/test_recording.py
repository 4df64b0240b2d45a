import csv
import json
from collections import Counter

import pytest
import yaml
from PIL import Image

from screenmine import simulation
from screenmine.errors import InputError

SCENARIO = {
    "size": [120, 60],
    "values": {"name": ["Ann", "Bob", "Cy"]},
    "screens": {
        "form": {
            "elements": [
                {"type": "checkbox", "checked": "urgent", "box": [4, 4, 20, 20]},
                {"type": "input", "id": "name", "box": [30, 4, 110, 24]},
            ]
        }
    },
    "steps": [{"screen": "form", "click": "name"}, {"screen": "form", "type": "$name"}],
    "variants": {
        "now": {"values": {"urgent": True}, "steps": [{"screen": "form", "click": [10, 50]}]},
        "later": {"values": {"urgent": False}, "steps": [{"screen": "form", "click": [90, 50]}]},
    },
}
FLAGGED = {"id": "name", "shown": "name", "box": [0, 0, 9, 9]}


def load(folder, **changes):
    (folder / "scenario.yaml").write_text(yaml.safe_dump(SCENARIO | changes, sort_keys=False))
    return simulation.load(folder / "scenario.yaml")


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def route(out):
    return json.loads((out / "truth.json").read_text())["decisions"]["route"]


def picture(out, row):
    return Image.open(out / row["screenshot"])


def test_the_truth_names_the_event_and_the_box_that_tell_each_variant(tmp_path):
    out = tmp_path / "out"
    simulation.write(load(tmp_path), out, 8, shares=[3, 1], fresh=0)
    log, truth = rows(out / "log.csv"), route(out)
    seen = Counter()
    for taken in truth["taken"].values():
        box = picture(out, log[taken["row"]]).crop(truth["drivers"]["urgent"][str(taken["row"])])
        seen[taken["branch"], log[taken["row"]]["x"], box.getpixel((3, 3)) == (255, 255, 255)] += 1
    assert seen == {("now", "10", False): 6, ("later", "90", True): 2}


def test_a_screenshot_shows_typed_text_only_after_the_keystroke(tmp_path):
    simulation.write(load(tmp_path), tmp_path / "out", 1, fresh=0)
    click, keystroke, after = (
        picture(tmp_path / "out", row).tobytes() for row in rows(tmp_path / "out/log.csv")
    )
    assert click == keystroke != after


def test_values_stay_as_they_are_written(tmp_path):
    written = yaml.safe_dump(SCENARIO | {"values": "VALUES"})
    (file := tmp_path / "s.yaml").write_text(written.replace("VALUES", "{name: [010, 1.50, No, 12:30]}"))
    assert simulation.load(file).values == {"name": ["010", "1.50", "No", "12:30"]}


def test_fresh_cases_end_where_the_decision_is_due(tmp_path):
    simulation.write(load(tmp_path), tmp_path / "out", 1, fresh=2)
    fresh = [(row["case_id"], row["event_type"]) for row in rows(tmp_path / "out/fresh-route.csv")]
    assert fresh == [(case, kind) for case in "23" for kind in ("left_click", "keystroke", "")]
    assert sorted(route(tmp_path / "out")["expected"].values()) == ["later", "now"]


def test_only_the_seed_changes_a_recording(tmp_path):
    def written(name, seed):
        simulation.write(load(tmp_path), tmp_path / name, 4, fresh=1, seed=seed)
        return [path.read_bytes() for path in sorted((tmp_path / name).rglob("*.*"))]

    assert written("a", 1) == written("b", 1) != written("c", 2)


def test_a_hidden_area_of_a_seed_screenshot_takes_the_background(tmp_path):
    seed = Image.new("RGB", (50, 40), "yellow")
    seed.paste("black", (12, 12, 16, 16))
    seed.save(tmp_path / "seed.png")
    area = {"type": "area", "id": "name", "shown": "urgent", "box": [10, 10, 20, 20]}
    out = tmp_path / "out"
    simulation.write(load(tmp_path, screens={"form": {"screenshot": "seed.png", "elements": [area]}}), out, 2)
    log = rows(out / "log.csv")
    shown = {
        t["branch"]: picture(out, log[t["row"]]).getpixel((13, 13)) for t in route(out)["taken"].values()
    }
    assert shown == {"now": (0, 0, 0), "later": (255, 255, 0)}


@pytest.mark.parametrize(("name", "activities", "drivers"), [("registration", 4, 1), ("unsubscribe", 10, 2)])
def test_the_papers_scenarios_play(tmp_path, name, activities, drivers):
    scenario = simulation.load(name)
    simulation.write(scenario, tmp_path, len(scenario.variants), fresh=0)
    truth = json.loads((tmp_path / "truth.json").read_text())
    assert len({event["activity"] for event in truth["events"]}) == activities
    assert len(route(tmp_path)["drivers"]) == drivers


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"values": {}}, "variants: now: the screen 'form' needs a value 'name'"),
        ({"steps": [{"screen": "from", "click": "name"}]}, "there is no screen 'from'"),
        ({"steps": [{"screen": "form", "click": "nome"}]}, "has no element 'nome'"),
        ({"steps": [{"screen": "form"}]}, "steps: a step has either"),
        ({"values": {"name": {"chance": 2}}}, "values: name: write a text, true, false"),
        ({"screens": {"form": {"elements": [FLAGGED]}}}, "the value 'name' must be true, false or a chance"),
        ({"font": "gone.ttf"}, "font: there is no file"),
    ],
)
def test_a_faulty_scenario_is_refused_with_the_place_and_the_cause(tmp_path, changes, message):
    with pytest.raises(InputError, match=rf"scenario.yaml, line \d+: .*{message}"):
        load(tmp_path, **changes)


@pytest.mark.parametrize("options", [{"cases": 0}, {"cases": 10**6}, {"cases": 2, "shares": [1]}])
def test_impossible_sizes_and_shares_are_refused(tmp_path, options):
    with pytest.raises(InputError):
        simulation.write(load(tmp_path), tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_a_folder_that_holds_anything_is_left_alone(tmp_path):
    with pytest.raises(InputError, match="not an empty folder"):
        simulation.write(load(tmp_path), tmp_path, 2)
