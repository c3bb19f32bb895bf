"""Forks, threads, signals, limits and leaks."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import werdict
from support.made_up_speech import counts_by_pair, pairs

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses fork, signals or /proc")


@linux_only
def test_a_forked_pool_after_the_parent_has_scored(run_python):
    script = """
        import multiprocessing, werdict
        def rate(_):
            return werdict.wer(["a b c d"] * 50_000, ["a x c d"] * 50_000)
        rate(0)
        with multiprocessing.get_context("fork").Pool(3) as pool:
            print(set(pool.map(rate, range(9))))
    """
    assert run_python(script, timeout=60) == "{0.25}"


@linux_only
def test_small_calls_start_no_thread_and_a_fork_finds_none(run_python):
    script = """
        import os, time, werdict
        threads = lambda: len(os.listdir("/proc/self/task"))
        for rows in (100, 100_000, 100_000):
            werdict.wer(["a b c d"] * rows, ["a x c d"] * rows)
            print(threads(), end=" ", flush=True)
        if not os.fork():
            os._exit(0)
        while threads() > 1 and time.process_time() < 5:
            pass
        print(threads())
    """
    assert run_python(script, WERDICT_THREADS="3") == "1 3 3 1"


@linux_only
def test_the_threads_given_to_evaluate_limit_all_its_steps_and_no_later_call(run_python):
    script = """
        import os, werdict
        threads = lambda: len(os.listdir("/proc/self/task"))
        sides = ["take 5 mg of aspirin"] * 70_000, ["take 6 mg of as pirin"] * 70_000
        steps = {"numbers": True, "failures": True, "terms": ["aspirin"]}
        werdict.evaluate(*sides, normalize="fair", threads=1, **steps).to_dict()
        print(threads(), end=" ")
        werdict.wer(*sides)
        print(threads())
    """
    assert run_python(script, WERDICT_THREADS="3", OPENBLAS_NUM_THREADS="1") == "1 3"


def test_batches_are_scored_on_a_thread_that_outlives_the_main_one(run_python):
    script = """
        import threading, werdict
        evaluate = werdict.evaluate
        evaluate(["pay $5"], ["pay $6"], numbers=True)
        def work():
            threading.main_thread().join()
            result = evaluate(["pay $5"] * 60_000, ["pay $6"] * 60_000, numbers=True)
            print(result["hypothesis"].rate)
        threading.Thread(target=work).start()
    """
    assert run_python(script) == "0.5"


@pytest.mark.parametrize("threads", ["1", "2"])
def test_a_daemon_thread_may_be_among_its_batches_at_exit(run_python, threads):
    script = """
        import json, threading, time
        from werdict import _core
        begun = threading.Event()
        def work(item):
            while item:
                begun.set()
                time.sleep(0.001)
            return [item]
        class SlowToEnd:
            def __del__(self, sleep=time.sleep):
                sleep(0.1)
        json.slow = SlowToEnd()
        arguments = work, [0, 0, 1, 1], 2
        threading.Thread(target=_core.map_side_by_side, args=arguments, daemon=True).start()
        print(begun.wait())
    """
    assert run_python(script, WERDICT_THREADS=threads) == "True"


def test_eight_threads_at_once():
    def work(seed):
        sides = pairs(1500, seed=seed)
        dataset = werdict.Dataset()
        for pair in zip(*sides, strict=True):
            dataset.add(*pair)
        scores = werdict.score(*sides, merge_compounds=True)
        return counts_by_pair(scores), werdict.cer(*sides), dataset.metrics.wer().value

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(16))) == [work(seed) for seed in range(16)]


def test_a_list_edited_by_another_thread_during_a_call():
    def fresh():
        return [f"{row} said " * 30 for row in range(20_000)]

    references, hypotheses = fresh(), fresh()
    done = threading.Event()
    edits = 0

    def edit():
        nonlocal edits
        while not done.is_set():
            # The old strings are freed, and their memory is at once reused for other text.
            references[:] = fresh()
            ["x" * 300 + str(row) for row in range(20_000)]
            edits += 1

    editor = threading.Thread(target=edit)
    editor.start()
    try:
        while edits < 15:
            assert werdict.cer(references, hypotheses) == 0
    finally:
        done.set()
        editor.join()


LONG_OPERATIONS = {
    "one long distance": "werdict.cer(text(3_000_000), text(3_000_000))",
    "one long alignment": "werdict.process_characters(text(3_000_000), text(3_000_000))",
    "many pairs": "werdict.score([text(5000)] * 10**6, [text(5000)] * 10**6, unit='char')",
    "sclite's costs": "werdict.score(text(150_000), text(150_000), unit='char', costs='sclite')",
    "splitting": "werdict.scoring.align([' ' * 10**6] * 10**6, [''] * 10**6)",
    "resampling": "varied.interval(resamples=10**7)",
    "resampling repeats": "sum([varied] * 100).interval(resamples=10**7)",
    "term search": "with_term('a ' * 10**6, '', 'a ' * 10**5 + 'b').ktr(vocab='v').value",
    "term alignment": "with_term('a b ' * 8000, 'c ' * 9000 + 'a', 'a', 99).ktr(vocab='v').value",
    "error alignment": "with_term(text(50_000), text(50_000), 'a', 99).error_align().num_edits",
    "an endless generator": "werdict.score(filter(None, map(str, itertools.count())), [])",
}


@linux_only
@pytest.mark.parametrize("operation", LONG_OPERATIONS.values(), ids=LONG_OPERATIONS)
def test_ctrl_c_is_heard_within_a_second(run_python, operation):
    # The timer counts processor time, so a busy machine cannot fail the test.
    script = f"""
        import itertools, random, signal, time, werdict.scoring
        text = lambda size: random.randbytes(size // 2).hex()
        varied = werdict.score([text(2 * n) for n in range(2000)], [''] * 2000, unit='char')
        def with_term(ref, hyp, term, rows=1):
            dataset = werdict.Dataset()
            dataset.extend([ref] * rows, [hyp + f' {{row}}' for row in range(rows)])
            dataset.add_vocabulary(werdict.Vocabulary('v').add_terms([term]))
            return dataset.metrics
        # Python can swallow an interrupt that comes during an import.
        with_term('a', 'b', 'a').ktcer(vocab='v').value
        signal.signal(signal.SIGPROF, signal.default_int_handler)
        start = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, 0.6)
        try:
            {operation}
        except KeyboardInterrupt:
            print(time.process_time() - start - 0.6, werdict.wer("a b", "a"))
    """
    delay, next_rate = map(float, run_python(script, WERDICT_THREADS="2").split())
    assert delay < 1
    assert next_rate == 0.5


@linux_only
@pytest.mark.parametrize("kind", ["KeyboardInterrupt", "ValueError"])
def test_a_signal_stops_the_batches_that_other_threads_score(run_python, kind):
    script = f"""
        import random, signal, time, werdict
        from werdict.evaluation import scoring
        texts = lambda: [random.randbytes(1_000_000).hex(" ") for _ in range(3)]
        def run_until_interrupted(*arguments, run=scoring.run):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            return run(*arguments)
        def interrupt(*_):
            signal.signal(signal.SIGALRM, signal.SIG_IGN)
            raise {kind}(time.process_time())
        scoring._BATCH_ROWS, scoring.run = 1, run_until_interrupted
        signal.signal(signal.SIGALRM, interrupt)
        try:
            werdict.evaluate(texts(), texts(), failures=True, unit="char")
        except {kind} as error:
            print(time.process_time() - error.args[0], werdict.wer("a b " * 10**5, "a b " * 10**5))
    """
    delay, next_rate = map(float, run_python(script, WERDICT_THREADS="").split())
    assert delay < 1
    assert next_rate == 0


@linux_only
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            "werdict.cer(['a', 'b' * 10_000_001], ['a', 'c' * 10**7])",
            "reference in row 1 has more than 10000000 char",
        ),
        (
            "werdict.wer('a', 'b ' * 10_000_001)",
            "hypothesis in row 0 has more than 10000000 tokens",
        ),
        (
            "werdict.score('a ' * 30_000, 'a' * 300 + ' c' * 30_000, merge_compounds=True)",
            "compounds",
        ),
        ("werdict.score('aa ' + 'a' * 99, 'a ' * 900_000, merge_compounds=True)", "compounds"),
        ("werdict.wer('a', 'b' * 50_000_001)", "more than 50000000 characters"),
        ("werdict.score('天' * 10_000_001, 'a', unit='mixed')", "more than 10000000 tokens"),
        (
            "werdict.score('a ' * 1_000_001, 'b ' * 10**6, costs='sclite')",
            "more than 1000000 tokens",
        ),
        (
            "werdict.score('a ' * 500_000, 'b ' * 500_000, costs='sclite')",
            "more than 200000000000 cells",
        ),
    ],
)
def test_a_pair_past_a_limit_is_refused_in_little_time_and_memory(run_python, call, message):
    script = f"""
        import resource, werdict.scoring
        resource.setrlimit(resource.RLIMIT_DATA, (700 << 20, 700 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        try:
            {call}
        except ValueError as error:
            print(error)
    """
    assert message in run_python(script, WERDICT_THREADS="2", OPENBLAS_NUM_THREADS="1")


def test_ten_hours_by_character():
    (reference,), (hypothesis,) = pairs(1, shortest=130_000, longest=130_000, rate=0.02)
    scores = werdict.score(reference, hypothesis, unit="char")
    assert scores.reference_length == len(reference) > 600_000
    assert scores.rate == werdict.cer(reference, hypothesis) > 0


@linux_only
def test_no_leak_over_a_million_calls(run_python):
    script = """
        import resource, sys, werdict
        said, heard = "café au lait " * 2, ["café olé " * 2, "x"]
        def peak_after(rounds):
            for _ in range(rounds):
                werdict.wer(said, heard[0])
                werdict.cer([said, said], heard)
                werdict.process_words(said, heard[0]).alignments
                try:
                    werdict.wer([said, None], heard)
                except TypeError:
                    pass
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, sys.getrefcount(said)
        before, after = peak_after(1000), peak_after(250_000)
        print(after[0] - before[0] < 1000, after[1] - before[1])
    """
    assert run_python(script) == "True 0"


def test_a_bad_thread_count_in_the_environment(monkeypatch):
    monkeypatch.setenv("WERDICT_THREADS", "many")
    with pytest.raises(ValueError, match="WERDICT_THREADS must be 1 or more"):
        werdict.wer(*pairs(2000))
