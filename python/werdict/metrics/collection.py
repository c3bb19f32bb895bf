"""`dataset.metrics` and `example.metrics`. The annotations are for type checkers."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from werdict.metrics import params as parameters
from werdict.metrics.base import Metric
from werdict.metrics.registry import METRIC_REGISTRY, list_registered_metrics
from werdict.preprocessing.context import STAGES

if TYPE_CHECKING:
    from werdict import metrics
    from werdict.dataset import Dataset
    from werdict.metrics.alignments import ExampleAlignment
    from werdict.metrics.counting import ExampleCounts, ExampleRate
    from werdict.metrics.per_term import ExamplePerTerm

SomeMetric = TypeVar("SomeMetric", bound=Metric)


class _ByName:
    def _metric(self, name: str, /, **kwargs: Any) -> Any:
        raise NotImplementedError

    def get(self, name: str) -> Callable[..., Any]:
        """The function that gives the metric of this name. It takes keywords only."""
        METRIC_REGISTRY._registration(name)
        return partial(self._metric, name)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return self.get(name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *list_registered_metrics()})


class DatasetMetrics(_ByName):
    """Keeps one metric per name and resolved arguments."""

    wer: Callable[..., metrics.WER]
    cer: Callable[..., metrics.CER]
    per: Callable[..., metrics.PER]
    insertion_rate: Callable[..., metrics.InsertionRate]
    ktr: Callable[..., metrics.KTR]
    ktp: Callable[..., metrics.KTP]
    ktf: Callable[..., metrics.KTF]
    kter: Callable[..., metrics.KTER]
    ktfpr: Callable[..., metrics.KTFPR]
    ktcer: Callable[..., metrics.KTCER]
    rktr: Callable[..., metrics.RKTR]
    bwer: Callable[..., metrics.BWER]
    uwer: Callable[..., metrics.UWER]
    per_term: Callable[..., metrics.PerTerm]
    orthographically_complex_term_recall: Callable[..., metrics.OrthographicallyComplexTermRecall]
    orthographically_complex_term_precision: Callable[
        ..., metrics.OrthographicallyComplexTermPrecision
    ]
    orthographically_complex_term_fscore: Callable[..., metrics.OrthographicallyComplexTermFscore]
    levenshtein: Callable[..., metrics.Levenshtein]
    error_align: Callable[..., metrics.ErrorAlign]
    summary: Callable[..., metrics.DatasetSummary]

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._by_arguments: dict[Hashable, Any] = {}
        # Loops over examples repeat one call, which need not be resolved each time.
        self._by_call: dict[Hashable, Metric] = {}

    def _metric(self, name: str, /, **kwargs: Any) -> Metric:
        registration = METRIC_REGISTRY._registration(name)
        call = (registration, *kwargs.items(), *map(type, kwargs.values()))
        try:
            return self._by_call[call]
        except (KeyError, TypeError):
            pass  # An unhashable argument gets its message below.
        arguments = METRIC_REGISTRY.resolve_params(name, **kwargs)
        metric = self._by_call[call] = self._obtain(registration.metric_cls, name, arguments)
        return metric

    def _obtain(self, cls: type[SomeMetric], name: str, arguments: dict[str, Any]) -> SomeMetric:
        pipeline = {stage: arguments[stage] for stage in STAGES}
        for stage, chosen in pipeline.items():
            if not isinstance(chosen, str):
                raise TypeError(f"{stage} must be a name from dataset.pipelines, not {chosen!r}")
        given = {key: value for key, value in arguments.items() if key not in pipeline}
        params = parameters.checked(cls.param_schema, given, name)
        key = (cls, name, *pipeline.values(), *params.values())
        if key not in self._by_arguments:
            self._by_arguments.setdefault(key, cls(name, src=self._dataset, **pipeline, **params))
        metric: SomeMetric = self._by_arguments[key]
        return metric

    def _of_example(self, index: int) -> ExampleMetrics:
        return ExampleMetrics(self, index)

    def list_metrics(self, show_private: bool = False) -> None:
        """Prints each metric's name, values and parameters."""
        for name in list_registered_metrics(show_private):
            cls = METRIC_REGISTRY.metric_classes[name]
            defaults = METRIC_REGISTRY.resolve_params(name)
            params = [
                f"{param}={defaults[param]!r}" if param in defaults else f"{param} (required)"
                for param in parameters.declared_types(cls.param_schema)
            ]
            rows = {
                "dataset": _value_names(cls),
                "example": _value_names(cls.example_cls) if cls.example_cls else [],
                "parameters": params,
                "pipeline": [defaults[stage] for stage in STAGES],
            }
            print(f"{name}: {getattr(cls, 'long_name_base', '')}")
            for title, items in rows.items():
                print(f"    {title:<12}{', '.join(items) or '-'}")


def _value_names(cls: Any) -> list[str]:
    values = cls.metric_values()
    return [name for name in (values["main"], *values["other"]) if name is not None]


class ExampleMetrics(_ByName):
    wer: Callable[..., ExampleRate]
    cer: Callable[..., ExampleRate]
    per: Callable[..., ExampleRate]
    insertion_rate: Callable[..., ExampleRate]
    ktr: Callable[..., ExampleRate]
    ktp: Callable[..., ExampleRate]
    ktf: Callable[..., ExampleRate]
    kter: Callable[..., ExampleRate]
    ktfpr: Callable[..., ExampleRate]
    ktcer: Callable[..., ExampleRate]
    rktr: Callable[..., ExampleRate]
    bwer: Callable[..., ExampleRate]
    uwer: Callable[..., ExampleRate]
    per_term: Callable[..., ExamplePerTerm]
    orthographically_complex_term_recall: Callable[..., ExampleRate]
    orthographically_complex_term_precision: Callable[..., ExampleRate]
    orthographically_complex_term_fscore: Callable[..., ExampleRate]
    levenshtein: Callable[..., ExampleAlignment]
    error_align: Callable[..., ExampleAlignment]
    summary: Callable[..., ExampleCounts]

    def __init__(self, metrics: DatasetMetrics, index: int) -> None:
        self._metrics, self._index = metrics, index

    def _metric(self, name: str, /, **kwargs: Any) -> Any:
        return self._metrics._metric(name, **kwargs)._of_example(self._index)
