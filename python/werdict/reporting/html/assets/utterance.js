// The card of one utterance: for one system, or for two side by side.

import { drawAlignment } from "./alignment.js";
import {
  button,
  element,
  formatCount,
  formatRate,
  inSlices,
  plural,
  span,
  userText,
} from "./dom.js";
import { Pair } from "./pair.js";
import { drawPassages, passageLength } from "./passages.js";
import { drawPlayButton } from "./player.js";

function drawOutcome({ system, row, terms }, named) {
  const split = [
    [system.substitutions[row], "sub"],
    [system.deletions[row], "del"],
    [system.insertions[row], "ins"],
  ];
  const parts = split.filter(([count]) => count).map(([count, name]) =>
    `${formatCount(count)} ${name}`
  );
  const length = system.referenceLengths[row];
  const missed = [...new Set(terms.filter((term) => !term.found).map((term) => term.name))];
  const others = missed.length > 4 ? ` and ${formatCount(missed.length - 3)} more` : "";
  const names = missed.slice(0, others ? 3 : 4).flatMap((name, at) => [at && ", ", userText(name)]);
  return element(
    "p",
    { class: "outcome" },
    named && element("b", {}, userText(system.name)),
    span(
      "errors",
      `${plural(system.errors(row), "error")} in ${plural(length, system.report.tokenName)}`,
    ),
    length && parts.length && span("", formatRate(system.rate(row))),
    parts.length && span("", parts.join(", ")),
    missed.length && span("missed-terms", "missed: ", ...names, others),
  );
}

function drawChange(change) {
  if (!change) return null;
  const [outcome, arrow, word] = change < 0 ? ["better", "▼", "fewer"] : ["worse", "▲", "more"];
  const count = Math.abs(change);
  return span(
    `badge ${outcome}`,
    `${arrow} ${formatCount(count)} ${word} error${count > 1 ? "s" : ""}`,
  );
}

/** `view` has the systems to show and what to mark; a long pair opens on `passages` passages. */
function drawUtterance(view, row, passages, signal) {
  const { system, baseline } = view;
  const baselineRow = baseline ? system.counterpart(row, baseline) : -1;
  const pairs = [new Pair(system, row, view)];
  if (baselineRow >= 0) pairs.unshift(new Pair(baseline, baselineRow, view));
  const labels = system.report.groups.map(({ name, labels }, column) =>
    span("tag", userText(name), ": ", userText(labels[system.groups[column][row]]))
  );
  const header = element(
    "header",
    {},
    element("h4", { class: "id" }, userText(system.id(row))),
    baseline && drawChange(system.change(row, baseline)),
    ...labels,
    ...Object.keys(system.failures).map((name) =>
      system.failures[name][row] && span("badge worse", name)
    ),
    drawPlayButton(system, row),
    view.timeline && button("link", () => view.timeline.show(row), "Timeline"),
  );
  const isLong = system.referenceLengths[row] > 2.5 * passageLength(system.report);
  const columns = pairs.map((pair) =>
    element(
      "div",
      {},
      drawOutcome(pair, baseline),
      !isLong && drawAlignment(pair, pair.first, pair.end),
    )
  );
  return element(
    "article",
    { class: "utterance" },
    header,
    element("div", { class: "systems" }, ...columns),
    isLong && drawPassages(pairs, passages, signal),
  );
}

/** Replaces the cards in `list`. What `signal` stops leaves it marked as busy, for what follows. */
export async function fillWithUtterances(list, view, rows, passages, signal) {
  list.setAttribute("aria-busy", "true");
  // Until the new cards are in, so that the page does not shrink and take the scroll with it.
  list.style.minHeight = `${list.offsetHeight}px`;
  list.replaceChildren();
  // Measuring a card lays it out within its slice, and not with all the others at the end.
  const add = (index) =>
    list.appendChild(drawUtterance(view, rows[index], passages, signal)).getBoundingClientRect();
  if (!(await inSlices(rows.length, signal, add))) return;
  list.style.minHeight = "";
  list.setAttribute("aria-busy", "false");
}
