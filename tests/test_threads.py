"""Calls from many threads, and on input that another thread edits, with or without a GIL."""

import contextlib
import gc
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import werdict.jiwer
from support.made_up_speech import pairs


@contextlib.contextmanager
def repeating(action):
    """Repeats an action on another thread, and yields a list with an item for each time."""
    done, times = threading.Event(), []

    def repeat():
        while not done.is_set():
            times.append(action())

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(repeat)
        try:
            yield times
        finally:
            done.set()
            running.result()


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="has a GIL")
def test_importing_leaves_the_gil_off_and_does_not_warn(run_python):
    script = "import sys, werdict; werdict.wer('a', 'b'); print(sys._is_gil_enabled())"
    assert run_python(script, "-W", "error") == "False"


def test_a_short_call_on_a_list_whose_strings_and_storage_are_being_freed():
    def fresh():
        return [f"{row} said so" for row in range(600)]

    references, hypotheses = fresh(), fresh()

    def edit():
        references[:] = fresh()
        references.extend(["other"] * 5000)
        del references[600:]

    with repeating(edit) as edits:
        for _ in range(200):
            try:
                assert werdict.wer(references, hypotheses) == 0
            except ValueError as error:
                assert "600" in str(error)  # noqa: PT017
    assert edits


def test_a_default_pipeline_that_gains_and_loses_an_attribute_during_calls():
    state = vars(werdict.jiwer.wer_default)

    def edit():
        state["note"] = 1
        del state["note"]

    with repeating(edit) as edits:
        assert {werdict.wer("a b", "a c") for _ in range(5000)} == {0.5}
    assert edits


def test_threads_share_one_result_and_leave_the_collector_on():
    sides = pairs(300)

    def read(scores):
        return scores.rate, scores.interval(resamples=50), werdict.process_words(*sides).alignments

    expected, shared = read(werdict.score(*sides)), werdict.score(*sides)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, [shared] * 16)) == [expected] * 16
    assert gc.isenabled()
