"""Metrics that are a column of counts per value. Totals, groups and intervals follow from them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from werdict._support import rates
from werdict.metrics.base import ExampleMetric, Metric
from werdict.metrics.confidence import number_of
from werdict.metrics.values import Lazy, metric_value
from werdict.scoring.statistics import Ratio, Statistic

Counts = dict[str, NDArray[Any]]


class count(metric_value[int]):
    """A value that is read from the metric's column of the same name."""

    def __init__(self, meaning: str | None = None) -> None:
        super().__init__()
        self.__doc__ = meaning

    def _evaluate(self, metric: Any) -> Any:
        return metric._read(self.name)


class ExampleCounts(ExampleMetric):
    def _read(self, name: str) -> Any:
        """Returns this example's value of a count."""
        return self._parent_metric._counts[name].item(self._src._index)  # type: ignore[attr-defined]

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class CountMetric(Metric):
    """A metric whose values are sums of counts per example.

    A subclass declares `count()` attributes and computes their columns in `_count`.
    """

    example_cls: ClassVar[type[ExampleMetric] | None] = ExampleCounts

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # Examples have the same counts as the dataset.
        base = cls.example_cls
        if base is not None and issubclass(base, ExampleCounts):
            lacking = {
                name: c for name, c in cls._declared(count).items() if not hasattr(base, name)
            }
            if lacking:
                cls.example_cls = type(f"Example{cls.__name__}", (base,), lacking)

    def _count(self) -> Counts:
        """Computes each count for each example of the whole dataset."""
        raise NotImplementedError

    @Lazy
    def _counts(self) -> Counts:
        return self._count()

    def _column(self, name: str) -> NDArray[Any]:
        """Returns a count for each of this metric's examples."""
        if not isinstance(getattr(self.example_cls, name), count):
            # A user's subclass counts this in its own way.
            return np.array([getattr(example, name) for example in self])
        return self._selected(self._whole._counts[name])

    def _read(self, name: str) -> Any:
        """Returns a count summed over this metric's examples."""
        return self._column(name).sum().item()


class ExampleRate(ExampleCounts):
    @metric_value(main=True)
    def value(self) -> float:
        """The rate of this example alone."""
        rate: float = self.parent_metric._rate(lambda name: getattr(self, name))
        return rate


class Rate(CountMetric):
    """A ratio of summed counts."""

    example_cls: ClassVar[type[ExampleMetric] | None] = ExampleRate

    _over_zero: ClassVar[Literal["numerator", "zero", "nan"]] = "nan"
    """The value when the denominator is 0."""
    _numerator: ClassVar[str]
    _denominator: ClassVar[str]
    """The names of the two counts, for a subclass that does not override `_ratio`."""
    _is_share: ClassVar[bool] = False
    """Whether the value cannot exceed 1."""

    def _ratio(self, read: Callable[[str], Any]) -> tuple[Any, Any]:
        """Returns the numerator and the denominator, given a function that reads a count."""
        return read(self._numerator), read(self._denominator)

    def _rate(self, read: Callable[[str], Any]) -> float:
        """Divides the two counts, applying `_over_zero` if the denominator is 0."""
        numerator, denominator = self._ratio(read)
        if denominator or self._over_zero == "numerator":
            return float(rates.error_rate(numerator, denominator))
        return 0.0 if self._over_zero == "zero" else math.nan

    @metric_value(main=True)
    def value(self) -> float:
        """The rate, from counts that are summed over all the examples."""
        if not len(self._src):
            raise ValueError(f"the dataset has no examples, so there is no {self._name}")
        return self._rate(lambda name: getattr(self, name))

    def _as_statistic(self) -> Statistic:
        cls, main = type(self), self.metric_values()["main"]
        is_ratio = getattr(cls, main) is Rate.value and all(
            isinstance(getattr(cls, name), count)
            for base in cls.__mro__
            for name in _own_counts(base)
        )
        if not is_ratio:
            return super()._as_statistic()
        number_of(self)
        over_zero = {"numerator": None, "zero": 0.0, "nan": math.nan}[self._over_zero]
        highest = 1.0 if self._is_share else math.inf
        return Ratio(*self._ratio(self._column), over_zero, highest, self.higher_is_better)


def _own_counts(cls: type) -> list[str]:
    """Returns the names of the counts that a class itself declares."""
    return [name for name, value in vars(cls).items() if isinstance(value, count)]
