"""On a real cluster of worker processes, bound to the loopback address."""

import os
import signal
from functools import partial

import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import werdict.dask
from support.made_up_speech import pairs

SIDES = pairs(4000)


@pytest.fixture(scope="module")
def client():
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def frame():
    return dd.from_pandas(
        pd.DataFrame(dict(zip(("ref", "hyp"), SIDES, strict=True))), npartitions=12
    )


@pytest.mark.parametrize("options", [{}, {"unit": "char", "normalize": "basic"}], ids=str)
def test_totals_are_those_of_one_process(client, frame, options):
    assert werdict.dask.score(frame, **options) == werdict.score(*SIDES, **options).totals()


def test_a_worker_killed_midway_loses_nothing(client, frame, tmp_path):
    def die_once(partition, partition_info=None):
        if partition_info["number"] == 6 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return partition

    totals = werdict.dask.score(frame.map_partitions(die_once, meta=frame._meta))
    assert (tmp_path / "died").exists()
    assert totals == werdict.score(*SIDES).totals()


@pytest.mark.parametrize("language_col", [None, "code"])
@pytest.mark.parametrize(("english", "is_refused"), [(1, True), (20, False)])
def test_accents_are_judged_on_the_whole_frame(client, english, is_refused, language_col):
    texts = ["a café"] * 3 + ["one two three four five six"] * english
    rows = pd.DataFrame({"ref": texts, "hyp": texts, "code": ""})
    for partitions in (1, 4, len(rows)):
        frame = dd.from_pandas(rows, npartitions=partitions)
        score = partial(werdict.dask.score, frame, normalize="basic", language_col=language_col)
        if is_refused:
            with pytest.raises(ValueError, match="3 of 12 reference words have accents"):
                score()
        else:
            whole = werdict.score(
                texts, texts, normalize="basic", language=language_col and rows.code
            )
            assert score() == whole.totals()


def test_a_null_names_its_partition_and_row(client):
    frame = dd.from_pandas(
        pd.DataFrame({"said": ["a"] * 4, "heard": ["a", "a", "a", None]}), npartitions=2
    )
    with pytest.raises(TypeError, match="in partition 1, the hypothesis in row 1 is null"):
        werdict.dask.score(frame, "said", "heard")


def test_a_missing_extra_says_what_to_install(run_python):
    script = """
        import sys, werdict
        sys.modules["dask"] = None
        try:
            werdict.dask
        except ImportError as error:
            print(error)
    """
    assert 'pip install "dask[dataframe]"' in run_python(script)
