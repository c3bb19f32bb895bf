// The utterances that got better and those that got worse, from the baseline to the chosen system.

import { bar } from "./charts.js";
import { byId, capitalized, element, formatCount, plural, span, userText } from "./dom.js";
import { sortRows } from "./list.js";
import { fillWithUtterances } from "./utterance.js";

const CHANGES_SHOWN = 3;

let drawingChanges = new AbortController();

function drawTest({ system, baseline }) {
  const { systems, tests } = system.report;
  const test = tests[`${systems.indexOf(baseline)},${systems.indexOf(system)}`];
  byId("chosen-test").hidden = !test;
  if (!test) return;
  const { Verdict: verdict, Difference: difference, "95% interval": interval, "p-value": p } = test;
  byId("chosen-test").replaceChildren(
    span(`badge ${/^(better|worse)$/.test(verdict) ? verdict : ""}`, capitalized(verdict)),
    element("b", {}, difference),
    element(
      "small",
      {},
      `95% interval ${interval}, p ${p.startsWith("<") ? `< ${p.slice(1)}` : `= ${p}`}`,
    ),
  );
}

export function drawChanges(view, list) {
  const { system, baseline } = view;
  drawingChanges.abort();
  drawingChanges = new AbortController();
  byId("changes").hidden = byId("changes-link").hidden = !baseline;
  if (!baseline) return;
  drawTest(view);
  const rows = { better: [], same: [], worse: [], unpaired: [] };
  for (let row = 0; row < system.rowCount; row++) {
    const outcome = ["better", "same", "worse"][Math.sign(system.change(row, baseline)) + 1];
    rows[outcome ?? "unpaired"].push(row);
  }
  const [better, same, worse, unpaired] = Object.values(rows).map((each) => each.length);
  byId("changes-summary").replaceChildren(
    "From ",
    element("b", {}, userText(baseline.name)),
    " to ",
    element("b", {}, userText(system.name)),
    `, ${plural(better, system.rowName)} got better, ${formatCount(worse)} got worse and `,
    `${formatCount(same)} kept the same number of errors.`,
    unpaired ? ` Another ${formatCount(unpaired)} cannot be paired by id and reference.` : "",
  );
  const fill = (outcome) => bar(`fill ${outcome}`, rows[outcome].length, better + same + worse);
  byId("changes-bar").replaceChildren(...["better", "same", "worse"].map(fill));
  for (const outcome of ["better", "worse"]) {
    const all = byId(`all-${outcome}`);
    all.textContent = `List all ${formatCount(rows[outcome].length)}`;
    all.hidden = !rows[outcome].length;
    all.onclick = () => list.showOnly({ subset: outcome, order: outcome });
    const most = sortRows(view, rows[outcome], outcome).slice(0, CHANGES_SHOWN);
    fillWithUtterances(byId(outcome), view, most, 1, drawingChanges.signal);
  }
}
