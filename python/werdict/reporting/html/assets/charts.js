// The error rate by group, and its spread over utterances. Every bar is a button.

import {
  button,
  byId,
  element,
  escapeControls,
  fillGradually,
  formatCount,
  formatRate,
  largest,
  plural,
  share,
  span,
  userText,
} from "./dom.js";
import { binRange, RATE_BINS, rateBin } from "./focuses.js";

const GROUPS_AT_FIRST = 8;

export const bar = (className, length, whole) =>
  element("span", { class: className, style: `--size:${share(length, whole)}` });

export function totalsByGroup(system, column) {
  const totals = system.report.groups[column].labels.map((label, code) => ({
    label,
    code,
    rows: 0,
    length: 0,
    substitution: 0,
    deletion: 0,
    insertion: 0,
  }));
  system.groups[column].forEach((code, row) => {
    const total = totals[code];
    total.rows++;
    total.length += system.referenceLengths[row];
    total.substitution += system.substitutions[row];
    total.deletion += system.deletions[row];
    total.insertion += system.insertions[row];
  });
  for (const total of totals) {
    // Silence has no rate.
    total.rate = (total.substitution + total.deletion + total.insertion) / (total.length || NaN);
  }
  return totals;
}

export function drawGroupChart({ system, baseline }, column, list) {
  const before = baseline ? totalsByGroup(baseline, column) : [];
  const groups = totalsByGroup(system, column).filter((group) => group.length);
  const highest = largest([...groups, ...before].map((group) => group.rate || 0));
  const measure = (className, rate, ...bars) =>
    span(`measure ${className}`, span("track", ...bars), span("value", formatRate(rate)));
  const draw = (group) => {
    const old = before[group.code];
    const split = ["substitution", "deletion", "insertion"].map((kind) =>
      bar(`fill ${kind}`, group[kind] / group.length, highest)
    );
    return button(
      "group",
      () => list.showOnly({ column, code: group.code }),
      span("name", userText(group.label), element("small", {}, plural(group.rows, system.rowName))),
      span(
        "",
        old?.length && measure("before", old.rate, bar("fill baseline", old.rate, highest)),
        measure("after", group.rate, ...split),
      ),
    );
  };
  fillGradually(byId("groups"), groups.sort((a, b) => b.rate - a.rate), GROUPS_AT_FIRST, draw);
}

function binTick(bin) {
  if (bin === 0) return ["0"];
  return bin === RATE_BINS - 1 ? [">100"] : [`${10 * bin - 10}–`, `${10 * bin}`];
}

export function drawSpreadChart({ system, baseline }, list) {
  const histogram = (counted) => {
    const counts = Array(RATE_BINS).fill(0);
    for (let row = 0; row < counted.rowCount; row++) {
      if (counted.referenceLengths[row]) counts[rateBin(counted, row)]++;
    }
    return counts;
  };
  const [counts, before] = [histogram(system), baseline ? histogram(baseline) : []];
  const highest = largest([...counts, ...before]);
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const columns = counts.map((count, bin) => {
    const words = ` with an error rate ${binRange(bin)}`;
    const both = baseline ? [before[bin], count] : [count];
    const figures = bar("counts", largest(both), highest);
    if (largest(both)) figures.append(...both.map((each) => span("", compact.format(each))));
    const bars = [
      baseline && bar("fill baseline", before[bin], highest),
      bar("fill chosen", count, highest),
    ];
    const column = button(
      "bin",
      () => list.showOnly({ focus: ["rate", `${bin}`] }),
      span("columns", figures, ...bars),
      span("tick", ...binTick(bin).map((part) => span("", part))),
    );
    const old = baseline ? ` (${escapeControls(baseline.name)}: ${formatCount(before[bin])})` : "";
    column.title = column.ariaLabel = plural(count, system.rowName) + words + old;
    return column;
  });
  byId("spread").replaceChildren(...columns);
}
