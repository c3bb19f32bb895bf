"""Results add up if, and only if, the user's normalizer was the same."""

import sys
from types import ModuleType

import pytest

from werdict import score

IMPORTS = "import enum, functools, logging, re, numpy, werdict, own_rules\n"


@pytest.fixture
def shard(monkeypatch):
    """Runs some more of a notebook, and scores with its `clean`."""
    rules = ModuleType("own_rules")
    exec("WORDS = {'um'}\ndef drop(text): return text * (text not in WORDS)", vars(rules))
    monkeypatch.setitem(sys.modules, "own_rules", rules)
    space = {"__name__": "notebook"}

    def run(code=""):
        exec(IMPORTS + code, space)
        return score("um so yes", "so yes", normalize=space["clean"])

    return run


CLASS = """
class Rules:
    SUFFIX = "s"
    def __init__(self): self.words = ["um"]
    def __call__(self, text): return self.tidy(text) + self.SUFFIX
    def tidy(self, text): return text * (text not in self.words)
"""
SLOTS = "class R:\n __slots__ = 'n',\n def __call__(s, t): return t[s.n:]\nclean = R(); clean.n = 1"


@pytest.mark.parametrize(
    ("setup", "change"),
    [
        ("W = {'um'}\ndef clean(t): return ''.join(w for w in t if w not in W)", "W.add('so')"),
        ("W = {'a': [['b']]}\ndef clean(t): return t + W['a'][0][0]", "W['a'][0][0] = 'c'"),
        ("P = re.compile('a')\nclean = lambda t: P.sub('', t)", "P = re.compile('a', re.I)"),
        ("N = numpy.zeros(5000, int)\nclean = lambda t: t[N[2500]:]", "N[2500] = 1"),
        ("def h(t): return t.lower()\ndef clean(t): return h(t)", "def h(t): return t.upper()"),
        ("def clean(t): return t + 'a'", "def clean(t): return 'a' + t"),
        ("N = 1\n@functools.cache\ndef clean(t): return t[N:]", "N = 2"),
        ("def clean(t): return own_rules.drop(t)", "own_rules.WORDS.add('so')"),
        ("def clean(t): return t * (t not in own_rules.WORDS)", "own_rules.WORDS.add('so')"),
        (
            "clean = functools.partial(re.sub, 'a', '')",
            "clean = functools.partial(re.sub, 'b', '')",
        ),
        ("clean = werdict.SubstituteRegexes({'a': ''})", "clean.substitutions['b'] = ''"),
        ("E = enum.Enum('E', 'A B'); e = E.A\nclean = lambda t: t + e.name", "e = E.B"),
        (CLASS + "clean = Rules()", "clean.words.append('so')"),
        (CLASS + "clean = Rules()", "Rules.SUFFIX = 'z'"),
        (CLASS + "clean = Rules()", "Rules.tidy = lambda self, text: text"),
        (CLASS + "rules = Rules(); clean = rules.tidy", "rules.words.clear()"),
        (SLOTS, "clean.n = 2"),
    ],
)
def test_a_change_in_what_a_function_reads_is_noticed(shard, setup, change):
    first = shard(setup)
    assert len(first + shard() + shard(setup)) == 3
    with pytest.raises(ValueError, match="made differently"):
        first + shard(change)


@pytest.mark.parametrize(
    ("setup", "change"),
    [
        ("def clean(t): return ' '.join(t.split())", "split = join = t = 'test'"),
        ("def clean(t): return own_rules.drop(t)", "own_rules.OTHER = 1"),
        ("def clean(t): return re.sub('a', '', t)", "re.compile('new to the cache')"),
        ("log = logging.getLogger('a')\ndef clean(t): log.debug(t); return t", "log.getChild('b')"),
        ("@functools.cache\ndef clean(t): return t", "clean('more')"),
        ("clean = werdict.RemoveSpecificWords(['um'])", "clean('um so')"),
        ("clean = werdict.Compose([werdict.RemovePunctuation()])", "clean('um, so')"),
        ("L = []; L.append(L)\ndef clean(t): return t * len(L)", ""),
    ],
)
def test_what_a_function_does_not_read_is_ignored(shard, setup, change):
    assert len(shard(setup) + shard(change) + shard(setup)) == 3


@pytest.mark.parametrize(
    "setup",
    [
        "SEEN = {}\ndef clean(t): return SEEN.setdefault(t, t[N:])",
        "calls = 0\ndef clean(t):\n global calls; calls += 1; return t[N:]",
    ],
)
def test_a_function_may_fill_its_own_cache_or_counter(shard, setup):
    first = shard(f"N = 1\n{setup}")
    assert len(first + shard() + shard()) == 3
    with pytest.raises(ValueError, match="made differently"):
        first + shard("N = 2")


def test_a_function_is_the_same_in_every_process(run_python):
    script = """
        import werdict
        WORDS = {"um", "uh", "er", "ah", ("a", "b")}
        clean = lambda text: text * (text not in WORDS and text not in {"x", "y", "z"})
        print(werdict.score("a", "a", normalize=clean).options.function)
    """
    assert run_python(script, PYTHONHASHSEED="1") == run_python(script, PYTHONHASHSEED="2")
