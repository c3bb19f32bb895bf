"""Asking for metrics, splitting and resampling them, and adding one's own."""

import inspect
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Barrier

import pytest

from support.small_datasets import dataset_of
from werdict import Dataset, score
from werdict.metrics import (
    METRIC_REGISTRY,
    WER,
    ExampleMetric,
    Metric,
    MetricParams,
    dependency,
    list_registered_metrics,
    metric_value,
)
from werdict.preprocessing.context import STAGES

PAIRS = [("a b c", "a b c"), ("a b", "a x"), ("a", "x"), ("a b c d", "a b c")]


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    monkeypatch.setattr(METRIC_REGISTRY, "_registrations", dict(METRIC_REGISTRY._registrations))


def test_one_object_per_resolved_arguments():
    dataset = dataset_of(*PAIRS)
    metric = dataset.metrics.wer()
    assert metric is dataset.metrics.get("wer")(normalizer="default", normalized=True)
    assert metric is not dataset.metrics.wer(normalized=False)
    assert metric[1] is metric[-3] is dataset[1].metrics.wer() is list(metric)[1]
    assert metric[1].example is dataset[1]


@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("typo", {}, AttributeError, "no metric 'typo'"),
        ("wer", {"typo": 1}, ValueError, "no parameter typo"),
        ("wer", {"normalized": 1}, TypeError, "must be bool"),
        ("wer", {"normalizer": str.lower}, TypeError, "must be a name"),
        ("per", {"punct_chars": ["."]}, TypeError, "must be tuple"),
        ("ktr", {}, ValueError, "needs vocab"),
        ("ktf", {"vocab": "v", "beta": 0}, ValueError, "positive"),
        ("ktf", {"vocab": "v", "beta": float("nan")}, ValueError, "positive"),
        ("ktfpr", {"vocab": "v", "partial_credit": False}, ValueError, "cannot be False"),
        ("rktr", {"vocab": "v", "threshold": 1.5}, ValueError, "from 0 to 1"),
        ("insertion_rate", {"min_run_length": 0}, ValueError, "at least 1"),
        ("insertion_rate", {"alignment": "typo"}, ValueError, "levenshtein"),
        ("orthographically_complex_term_fscore", {"beta": -1}, ValueError, "positive"),
    ],
)
def test_a_bad_request_changes_nothing(name, arguments, error, message):
    dataset = dataset_of(*PAIRS, terms=["a"])
    with pytest.raises(error, match=message):
        dataset.metrics.get(name)(**arguments)
    assert (dataset.is_frozen, list(dataset.vocabularies)) == (False, ["v"])


def test_metrics_can_be_discovered(capsys):
    dataset = dataset_of(*PAIRS, language="de")
    names = set(list_registered_metrics())
    for metrics in (dataset.metrics, dataset[0].metrics):
        assert names <= set(dir(metrics))
    dataset.metrics.list_metrics()
    assert "vocab (required), normalized=True" in capsys.readouterr().out
    assert dataset.metrics.wer(normalizer="cased").label.endswith("normalizer=cased, language=de)")


@pytest.mark.parametrize("name", list_registered_metrics())
def test_a_group_scores_as_a_dataset_of_its_own(name):
    pairs = [
        ("an MRI, b.", "an MRI b."),
        ("b CT", "x CT"),
        ("b MRI?", "b b MRI!"),
        ("CT b 5 6", "ct b 5 7"),
    ]
    dataset = dataset_of(terms=["b"])
    dataset.extend(*zip(*pairs, strict=True), metadata={"speaker": ["s1", "s2", "s1", "s2"]})
    arguments = {"vocab": "v"} if name.startswith(("kt", "rkt", "bw", "uw", "per_")) else {}
    metric = dataset.metrics.get(name)(**arguments)
    groups = metric.by("speaker")
    assert list(groups) == ["s1", "s2"]
    alone = dataset_of(*pairs[1::2], terms=["b"]).metrics.get(name)(**arguments)
    names = metric.metric_values(include_private=True)
    for value in filter(None, [names["main"], *names["other"], *names["private"]]):
        assert getattr(groups["s2"], value) == getattr(alone, value)
    assert list(groups["s2"]) == [metric[1], metric[3]]
    assert list(groups["s2"].by("id")[3]) == list(metric.by([0, 0, 0, 1])[1]) == [metric[3]]


def test_intervals():
    metrics = dataset_of(*PAIRS).metrics
    interval = metrics.wer().compute_confidence_interval(seed=0)
    scores = score(*zip(*PAIRS, strict=True))
    assert (interval.point, *interval) == (0.3, *scores.interval(resamples=1000))
    assert math.isnan(dataset_of(PAIRS[1]).metrics.wer().compute_confidence_interval().width)
    with pytest.raises(ValueError, match="no main value"):
        metrics.summary().compute_confidence_interval()
    with pytest.raises(ValueError, match="no examples"):
        Dataset().metrics.wer().compute_confidence_interval()
    with pytest.raises(NotImplementedError):
        metrics.wer().compute_confidence_interval(method="jackknife")


def test_a_metric_from_a_function_that_may_raise():
    failures = [KeyError("once")]

    @METRIC_REGISTRY.register_counts("word_share", counts=("hits", "words"), normalizer="cased")
    def word_share(example, word: str = "a"):
        if failures and example.index == 2:
            raise failures.pop()
        tokens = example.ref.tokens.normalized
        return tokens.count(word), len(tokens)

    dataset = dataset_of(("A a b", ""), ("a", ""), ("b", ""), ("", ""))
    with pytest.raises(KeyError, match="once"):
        _ = dataset.metrics.word_share().value
    metric = dataset.metrics.word_share()
    assert (metric.value, metric.hits, metric.words, metric[1].value) == (0.4, 2, 5, 1)
    assert metric.metric_values() == {"main": "value", "other": ["hits", "words"]}
    assert dataset.metrics.word_share(word="A").value == 0.2
    low, high = metric.compute_confidence_interval(seed=0)
    assert low == 0 < 1 <= high
    with pytest.raises(TypeError, match="must be str"):
        dataset.metrics.word_share(word=1)


def test_a_function_must_give_its_counts():
    METRIC_REGISTRY.register_counts("bad", counts=("a", "b"))(lambda example: 0.5)
    with pytest.raises(TypeError, match=r"numbers \(a, b\), but gave 0.5 for example 0"):
        _ = dataset_of(*PAIRS).metrics.bad().value
    with pytest.raises(ValueError, match="cannot be named 'value'"):
        METRIC_REGISTRY.register_counts("worse", counts=("value", "b"))(len)


def test_a_metric_from_classes():
    class ExampleLong(ExampleMetric):
        @metric_value(main=True)
        def value(self):
            return len(self.example.ref.tokens) >= self.params.least

    @METRIC_REGISTRY.register("long_share", tokenizer="key_term", least=3)
    class LongShare(Metric):
        short_name_base, long_name_base, description = "LS", "Long Share", "Long references."
        example_cls = ExampleLong

        @dataclass
        class param_schema(MetricParams):
            least: int

            def validate(self):
                if self.least > 10 * len(self.metric.dataset):
                    raise ValueError("too many")

        @dependency
        def _summary(self):
            return self.dataset.metrics.summary()

        @metric_value
        def _long(self):
            return sum(example.value for example in self)

        @metric_value(main=True)
        def value(self):
            return self._long / self._summary.num_examples

    dataset = dataset_of(("it's a", ""), ("a", ""))
    metric = dataset.metrics.long_share()
    assert (metric.value, metric.short_name) == (0.5, "LS (least=3)")
    assert dataset.metrics.long_share(least=1).value == 1
    assert [group.value for group in metric.by([0, 1]).values()] == [1, 0]
    # Two examples: Student's t with one degree of freedom, times a standard error of a half.
    interval = metric.compute_confidence_interval(seed=0, n_resamples=200)
    assert (interval.point, interval.width) == pytest.approx((0.5, 12.706), abs=1e-3)
    assert LongShare.metric_values(True) == {"main": "value", "other": [], "private": ["_long"]}
    assert LongShare.dependencies() == ["_summary"]
    with pytest.raises(ValueError, match="too many"):
        dataset.metrics.long_share(least=99)
    with pytest.raises(ValueError, match="allow_override"):
        METRIC_REGISTRY.register_metric(LongShare, "wer")


def test_presets_and_overrides():
    dataset = dataset_of(("A b", "a b"))
    METRIC_REGISTRY.register_metric(WER, "mine", normalizer="cased")
    assert dataset.metrics.mine().value == 0.5
    assert dataset.metrics.mine(normalizer="default").value == 0
    METRIC_REGISTRY.register_metric(WER, "mine", allow_override=True)
    assert dataset.metrics.mine().value == 0


def test_subclasses_of_a_built_in_are_resampled_as_they_are_defined():
    class Percent(WER):
        @metric_value(main=True)
        def value(self):
            return 100 * super().value

    class ExampleDoubled(WER.example_cls):
        @metric_value
        def num_edits(self):
            return 2 * super().num_edits

    class Doubled(WER):
        example_cls = ExampleDoubled

    for cls, factor in ((Percent, 100), (Doubled, 2)):
        interval = cls(src=dataset_of(*PAIRS * 10)).compute_confidence_interval(seed=0)
        expected = [
            factor * rate for rate in (0.3, *dataset_of(*PAIRS * 10).metrics.wer().interval())
        ]
        assert [interval.point, *interval] == pytest.approx(expected, rel=0.06)


@pytest.mark.parametrize("name", ["ktf", "levenshtein", "error_align"])
def test_counts_are_listed_at_both_levels(name):
    metric = dataset_of(*PAIRS, terms=["a"]).metrics.get(name)(
        **{"vocab": "v"} if name == "ktf" else {}
    )
    assert "num_matches" in metric.metric_values()["other"]
    assert metric.metric_values()["other"] == metric[0].metric_values()["other"]


def test_a_repr_leaves_out_defaults():
    metrics = dataset_of(*PAIRS).metrics
    assert repr(metrics.per()) == "<PER (tokenizer=with_punctuation) of 4 examples>"
    assert repr(metrics.wer(normalized=False)[1]) == "<WER (normalized=False) of example 1>"


def test_an_examples_index_finds_it_in_groups_and_resamples():
    weights = [1, 10, 100, 1000]

    def weighted(edits):
        class Weighted(Metric):
            short_name_base = long_name_base = description = "weighted"

            @metric_value(main=True)
            def value(self):
                wer = self.dataset.metrics.wer()
                return sum(
                    weights[example.index] * edits(wer, place, example).num_edits
                    for place, example in enumerate(self.dataset)
                )

        metric = Weighted(src=dataset_of(*PAIRS))
        groups = {label: part.value for label, part in metric.by(list("xyyx")).items()}
        return groups, metric.compute_confidence_interval(0.5, seed=0, n_resamples=50)

    expected = weighted(lambda wer, place, example: example.metrics.wer())
    assert expected[0] == {"x": 1000, "y": 110}
    assert weighted(lambda wer, place, example: wer[place]) == expected
    assert weighted(lambda wer, place, example: wer[example.index]) == expected
    assert weighted(lambda wer, _, example: wer.dataset[example.index].metrics.wer()) == expected


def test_a_metric_made_of_a_function_pickles():
    METRIC_REGISTRY.register_counts("late", counts=("late", "all"))(
        lambda example, after=0: (example.index > after, 1)
    )
    metric = dataset_of(*PAIRS).metrics.late(after=1)
    assert pickle.loads(pickle.dumps(metric)).value == 0.5
    assert pickle.loads(pickle.dumps(metric.by(list("xxxy"))["y"])).value == 1


def test_threads_count_side_by_side_and_get_one_metric():
    both = Barrier(2, timeout=10)

    @METRIC_REGISTRY.register_counts("met", counts=("some", "all"))
    def met(example):
        both.wait()
        return 1, 2

    class Slow(WER):
        def __init__(self, *args, **kwargs):
            super().__init__(*args, **kwargs)
            both.wait()

    METRIC_REGISTRY.register_metric(Slow, "slow")
    dataset = dataset_of(*PAIRS)
    with ThreadPoolExecutor(2) as pool:
        values = pool.map(lambda _: dataset_of(*PAIRS).metrics.met().value, range(2))
        assert list(values) == [0.5, 0.5]
        first, second = pool.map(lambda _: dataset.metrics.slow(), range(2))
    assert first is second


@pytest.mark.parametrize("name", list_registered_metrics())
def test_help_shows_each_metrics_own_arguments(name):
    metrics, cls = Dataset().metrics, METRIC_REGISTRY.metric_classes[name]
    function = metrics.get(name)
    assert function.__doc__ == inspect.cleandoc(vars(cls)["__doc__"])
    actual = dict(inspect.signature(function).parameters)
    assert [actual.pop(stage).annotation for stage in STAGES] == [str] * 3


def test_groups_show_their_values_and_make_a_frame():
    groups = dataset_of(*PAIRS).metrics.wer().by(["x", "x", "y", "y"])
    assert "'value': 0.2" in repr(groups)
    assert groups.to_pandas().loc["y"].to_dict() == {
        "examples": 2,
        "value": 0.4,
        "num_edits": 2,
        "ref_length": 5,
    }
    assert score(*zip(*PAIRS, strict=True)).by(["x", "x", "y", "y"]).to_dict()["rate"] == [0.2, 0.4]
