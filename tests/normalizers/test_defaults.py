"""Defaults that must be right in every script, through each way in."""

import sys

import pytest

import werdict
from support.commands import in_empty_folder, refusal, systems, write  # noqa: F401
from support.small_datasets import dataset_of, value_of
from werdict import Dataset, Vocabulary, align, best_of, compare, normalize, score


@pytest.mark.parametrize(
    ("reference", "hypothesis", "options", "rate"),
    [
        ("今天天气很好", "今天天气不好", {}, 1 / 6),
        ("今天天气很好", "今天天气不好", {"normalize": "whisper", "language": "zh"}, 1 / 6),
        ("ខ្ញុំទៅផ្សារថ្ងៃនេះ", "ខ្ញុំទៅផ្ទះថ្ងៃនេះ", {}, 1 / 3),
        ("ｺｰﾋｰ", "ｺｰﾗｰ", {}, 1 / 4),
        ("明天 早上 开会", "明天早上开会", {"unit": "char"}, 0),
        ("明天 早上 开会", "明天早上开会", {"unit": "char", "spaces": "count"}, 0.25),
        (
            "明天早上 go",
            "明天早上go",
            {"unit": "char", "spaces": "count", "normalize": "fair"},
            1 / 7,
        ),
        ("내일 아침", "내일아침", {"unit": "char"}, 1 / 5),
        ("내일 아침", "내일아침", {"unit": "char", "spaces": "ignore"}, 0),
        ("the cat sat", "the <unk> sat", {"normalize": "basic"}, 1 / 3),
        ("x < 5", "x 5", {"normalize": "basic"}, 1 / 3),
        ("明天开会", "<|zh|><|Speech|>明天开会", {"normalize": "basic"}, 0),
        ("ＵＳＢを３本買う", "USBを3本買う", {"normalize": "basic"}, 0),
        ("ทำ", "ทํา", {"normalize": "basic"}, 0),
        ("և", "եւ", {"normalize": "basic"}, 0),
        ("كتـــاب ﻻ", "كتاب لا", {"normalize": "basic", "language": "ar"}, 0),
        ("ştiinţă", "știință", {"normalize": "basic", "language": "ro"}, 0),
        ("x²", "x2", {"normalize": "basic"}, 1),
        ("ไม่ใช่", "ไม ่ ใช ่", {"normalize": "basic", "unit": "char"}, 0),
        ("má mà mả", "ma ma ma", {"normalize": "basic", "language": "en"}, 0),
        ("má mà mả", "ma ma ma", {"normalize": "fair", "language": "mul"}, 1),
        ("José Núñez Müller came", "jose nunez muller came", {"normalize": "basic"}, 0),
    ],
)
def test_every_way_in_gives_the_right_rate(reference, hypothesis, options, rate):
    assert score(reference, hypothesis, **options).rate == rate
    assert align(reference, hypothesis, **options).rate == rate
    assert best_of([reference], [[hypothesis]], **options).rate == rate
    flags = " ".join(f"--{name} {value}" for name, value in options.items())
    assert (
        systems(f"-r r -h h --format lines {flags}", {"r": reference, "h": hypothesis})[0]["rate"]
        == rate
    )
    if "normalize" in options:
        shared = {name: value for name, value in options.items() if name != "unit"}
        metrics = dataset_of((reference, hypothesis), **shared).metrics
        assert (metrics.cer if "unit" in options else metrics.wer)().value == rate


def test_the_default_unit_is_named_and_always_adds_up():
    spaced, unspaced = score(["a b", "c"], ["a", "c"]), score(["a b", "c"], ["a", "天气"])
    chinese = score("天气", "天")
    assert "unit=word" in spaced.settings
    assert "unit=mixed" in chinese.settings
    assert "unit=mixed" in (spaced + chinese).settings
    assert compare(spaced, unspaced).difference == pytest.approx(2 / 3)


@pytest.mark.parametrize("preset", ["basic", "fair", "whisper"])
def test_accents_without_a_language_are_refused(preset):
    with pytest.raises(ValueError, match='language="mul"'):
        score("má mà mả", "ma ma ma", normalize=preset)
    with pytest.raises(ValueError, match='language="mul"'):
        dataset_of(("má mà mả", "ma"), normalize=preset).metrics.wer().value  # noqa: B018
    assert "--language mul" in refusal(
        f"-r r -h h --normalize {preset}", {"r": "má mà mả", "h": "ma"}
    )


def test_terms():
    assert value_of("ktr", "부산에서 출발합니다", "부산에서 출발", ["부산"], "ko") == 1
    assert (
        value_of("orthographically_complex_term_precision", "the MRI was fine", "THE MRI WAS FINE")
        == 1
    )
    dataset = dataset_of(
        ("type two diabetes", "Type-2 diabetes"), terms=["type 2 diabetes"], normalize="fair"
    )
    assert dataset.metrics.ktr(vocab="v").value == 1
    files = {"r": "type two diabetes", "h": "type 2 diabetes", "t": "type 2 diabetes"}
    assert systems("-r r -h h --terms t --normalize fair", files)[0]["terms"]["recall"] == 1


def test_a_language_for_each_row():
    references, hypotheses, codes = (
        ["schön", "café", "ёж"],
        ["schon", "cafe", "еж"],
        ["de", "en-GB", "rus"],
    )
    assert score(
        references, hypotheses, normalize="fair", language=codes
    ).per_pair.errors.tolist() == [1, 0, 0]
    assert normalize(references, "fair", language=codes) == ["schön", "cafe", "еж"]
    dataset = Dataset(language_col="language", normalize="fair")
    dataset.extend(references, hypotheses, metadata={"language": codes})
    assert [each.num_edits for each in dataset.metrics.wer()] == [1, 0, 0]
    rows = "".join(f"{','.join(row)}\n" for row in zip(references, hypotheses, codes, strict=True))
    line = "t.csv --normalize fair --language-col lang"
    assert systems(line, {"t.csv": f"ref,hyp,lang\n{rows}"})[0]["errors"] == 1
    assert "line 5" in refusal(line, {"t.csv": f"ref,hyp,lang\n{rows}a,a,klingon\n"})


def test_replacements_go_through_the_preset_and_reach_terms():
    replacements = {"X-Ray": "XRAY", "you know": ""}
    options = {"normalize": "basic", "replacements": replacements}
    assert normalize("An x ray, you know. Next ray", **options) == "an xray next ray"
    dataset = Dataset(**options)
    dataset.add("an X-ray", "an xray you know")
    dataset.add_vocabulary(Vocabulary("v").add_terms(["x ray"]))
    assert (dataset.metrics.wer().value, dataset.metrics.ktr(vocab="v").value) == (0, 1)
    with pytest.raises(ValueError, match="made differently"):
        score("a", "a", **options) + score("a", "a", normalize="basic", replacements={"b": "c"})
    files = {"r": "an X-ray", "h": "an xray you know", "p.tsv": "x ray\txray\nyou know\t\n"}
    assert systems("-r r -h h --normalize basic --replace p.tsv", files)[0]["errors"] == 0
    assert "line 2" in refusal("-r r -h h --replace p.tsv", {"p.tsv": "a\tb\nc\td\te\n"})


def test_the_command_takes_a_function_and_skips_empty_references(monkeypatch):
    monkeypatch.setattr("sys.path", [*sys.path])
    write(
        {
            "r": "A b\nUM\nc\n",
            "h": "a b\noh\nd\n",
            "own_rules.py": "tidy = lambda t: t.lower().replace('um', '')",
        }
    )
    [system] = systems("-r r -h h --normalize own_rules:tidy --skip-empty")
    assert (system["errors"], system["pairs"]) == (1, 2)
    for name in ("own_rules:absent", "absent:tidy", "fare"):
        assert "--normalize" in refusal(f"-r r -h h --normalize {name}")


@pytest.mark.parametrize("preset", ["basic", "fair", "whisper"])
@pytest.mark.parametrize(
    "text", ["9" * 200_000, "([<" * 100_000, "a\ud800 " * 50_000, "one " * 100_000], ids=len
)
def test_odd_texts_are_scored(preset, text):
    assert werdict.score(text, text, normalize=preset).errors == 0
