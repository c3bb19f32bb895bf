#!/usr/bin/env bash
# Installs a wheel, a source distribution or a git URL into a fresh environment outside the
# checkout, and runs the main job, a meeting and a report there.
set -euo pipefail
examples="$(cd "$(dirname "$0")/../examples" && pwd)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

"${PYTHON:-python3}" -m venv "$scratch/env"
"$scratch/env/bin/pip" install --quiet "$1"
cd "$scratch"
unset PYTHONPATH

test "$(env/bin/werdict -r "$examples/reference.txt" -h "$examples/hypothesis.txt")" = 0.1
env/bin/werdict "$examples/results.csv" --terms "$examples/terms.txt" --by domain --report report.html
test -s report.html
env/bin/werdict -r "$examples/meeting.stm" -h "$examples/meeting.json" --metric tcpwer --report meeting.html
test -s meeting.html
env/bin/python - <<'PYTHON'
import importlib.resources, importlib.util, werdict

assert importlib.util.find_spec("jiwer") is None
assert importlib.resources.files("werdict").joinpath("py.typed").is_file()
assert werdict.score(["a b"], ["a c"], normalize="basic").rate == 0.5
assert werdict.score("the colour, $25", "the color twenty five dollars", normalize="fair").rate == 0
assert werdict.score("Son 23.", "son veintitrés", normalize="fair", language="es").rate == 0
PYTHON
echo "$1 installs and runs"
