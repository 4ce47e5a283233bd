import json
import shutil

import pytest
from click.testing import CliRunner

from municipal.cli import main
from municipal.reading.events.models import Models, file_name
from municipal.reading.hierarchy.linear import LinearModel, load_model, save_model
from municipal.resources import MODELS
from tests.support.crawls import PROJECT
from tests.support.notices import lines, page, summaries

EVENT_FILES = [f"{file_name(name)}.{kind}" for name in Models._fields for kind in ("model", "features")]


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Some 120 of the project's written pages, less their outlines, and passed off as real."""
    folder = tmp_path_factory.mktemp("corpus")
    paths = sorted((PROJECT / "corpus").glob("*/*.labels.json"))
    paths = [path for path in paths if path.parent.name != "printed"]
    for path in paths[:: len(paths) // 120]:
        labels = json.loads(path.read_text("utf-8"))
        shutil.copy(path.parent / labels["file"], folder)
        kept = {key: value for key, value in labels.items() if key not in ("outline", "written")}
        (folder / path.name).write_text(json.dumps(kept), "utf-8")
    return folder


def test_training_alone_is_repeatable_and_gives_models_that_read(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("municipal.research.training.SAMPLES", 24)
    for name in ("one", "two"):
        assert "Trained the event models" in run("train", corpus, "--alone", "--models", tmp_path / name)
    for name in EVENT_FILES:
        assert (tmp_path / "one" / name).read_bytes() == (tmp_path / "two" / name).read_bytes()
        assert (tmp_path / "one" / name).read_bytes() != (MODELS / name).read_bytes()
    body = lines("日時：1月9日（土）10時", "場所：中央公民館")
    assert summaries("工作教室", body, models=tmp_path / "one") == ["工作教室 | 01-09 10:00 | 中央公民館"]


def test_too_few_sites_keep_the_bundled_event_models(tmp_path):
    said = run("train", PROJECT / "tests/cases/programme", "--alone", "--models", tmp_path)
    assert "Kept the bundled event models" in said
    assert all((tmp_path / name).read_bytes() == (MODELS / name).read_bytes() for name in EVENT_FILES)


def test_cross_validation_scores_every_page_once(corpus):
    report = json.loads(run("evaluate", "events", corpus, "--folds", 3, "--json"))
    table = report["records"]["ours"]
    labels = [json.loads(path.read_text("utf-8"))["events"] for path in corpus.glob("*.labels.json")]
    assert table["no events"]["pages"] == labels.count([])
    assert table["all"]["events"] == sum(not event.get("optional") for events in labels for event in events)
    trained_on = json.loads(run("evaluate", "events", corpus, "--json"))["records"]["ours"]["all"]
    assert 0.3 < table["all"]["page_f1"] < trained_on["page_f1"]
    trust = report["trust"]
    assert trust["published"]["records"] == trust["sure"]["records"] + trust["likely"]["records"] > 0


def test_documents_and_unlisted_pages_stay_out_of_the_total(tmp_path):
    for name in ("programme", "two-called-off"):
        shutil.copytree(PROJECT / "tests/cases" / name, tmp_path / name)
    labels = json.loads((tmp_path / "programme/page.labels.json").read_text("utf-8"))
    (tmp_path / "flyer.pdf").write_bytes(b"%PDF-1.4 broken")
    (tmp_path / "flyer.labels.json").write_text(json.dumps(labels | {"file": "flyer.pdf"}))
    (tmp_path / "names.txt").write_text("# held out\n\ntwo-called-off \n", "utf-8-sig")

    def total(*options):
        figures = json.loads(run("evaluate", "events", tmp_path, "--json", *options))["records"]["ours"][
            "all"
        ]
        return figures["events"], figures["recall"]

    assert total() == (3, 1)
    assert total("--documents") == (1, 0)
    assert total("--only", tmp_path / "names.txt") == (2, 1)
    assert total("--without", tmp_path / "names.txt") == (1, 1)


def test_explain_shows_the_candidates_and_why_one_won(tmp_path):
    body = lines(
        "日時：1月9日（土）10時", "中央公民館", "写真は10月3日（土）の作品です。", "問い合わせ：北図書館"
    )
    (tmp_path / "a.html").write_text(page("工作教室", body), "utf-8")
    command = "extract", tmp_path / "a.html", "--fetched", "2026-12-25"
    decisions = list(map(json.loads, run(*command, "--explain", "--format", "jsonl").splitlines()))
    days = [each["candidates"][0]["probability"] for each in decisions if each["model"] == "date"]
    assert days[0] > 0.5 > days[1]
    (venue,) = (each for each in decisions if each["model"] == "venue")
    assert venue["candidates"][0]["text"] == "中央公民館"
    assert "北図書館" in [each["text"] for each in venue["candidates"][1:]]
    assert venue["because"]
    event = json.loads(run(*command, "--format", "jsonl"))
    assert decisions[-1]["candidates"][0]["probability"] == pytest.approx(event["confidence"], abs=0.011)
    assert "because" in run(*command, "--explain")


def test_page_text_in_a_feature_cannot_break_a_saved_model(tmp_path):
    weights = {"a": 1.0, "before=\n・": 2.0, "after=\u2028": 3.0, "z": 4.0}
    save_model(LinearModel((1, -1), (weights,)), tmp_path, "m")
    assert load_model(tmp_path, "m").columns == ({"a": 1.0, "z": 4.0},)
