// The table of every system's rate in each group.

import { totalsByGroup } from "./charts.js";
import { button, byId, element, formatCount, formatRate, plural, userText } from "./dom.js";

const MATRIX_ROWS_AT_FIRST = 12;

/** `sorted` is a system's place, or -1 for the names of the groups. */
export function drawMatrix(
  report,
  column,
  list,
  { sorted = -1, direction = 1, showsAll = false } = {},
) {
  const { systems, groups } = report;
  const redraw = (changes) =>
    drawMatrix(report, column, list, { sorted, direction, showsAll, ...changes });
  const totals = systems.map((system) => totalsByGroup(system, column));
  const { name, labels } = groups[column];
  const hasIntervals = systems.some((system) => system.groupIntervals[column].length);
  const hasSilence = totals[0].some(({ rows, length }) => rows && !length);
  byId("matrix").hidden = systems.length < 2 && !hasIntervals && !hasSilence;
  const rateOf = (system, code) => totals[system][code].rate;
  const byName = new Intl.Collator("en", { numeric: true });
  // Bins of a measurement start with a fraction, which a collator would read as two numbers.
  const start = (code) => (labels[code].includes(" to ") ? parseFloat(labels[code]) : NaN);
  const compare = (a, b) =>
    sorted < 0
      ? start(a) - start(b) || byName.compare(labels[a], labels[b])
      : rateOf(sorted, a) - rateOf(sorted, b) || 0;
  const isUnranked = (code) => sorted >= 0 && Number.isNaN(rateOf(sorted, code));
  const codes = labels.map((_, code) => code)
    .sort((a, b) => isUnranked(a) - isUnranked(b) || direction * compare(a, b));

  function heading(text, place) {
    function sort() {
      redraw({ sorted: place, direction: place === sorted ? -direction : 1 });
      byId("matrix-table").querySelector("[aria-sort] button").focus();
    }
    const order = place === sorted ? (direction > 0 ? "ascending" : "descending") : undefined;
    return element("th", { scope: "col", "aria-sort": order }, button("", sort, userText(text)));
  }

  function line(title, rates, intervals = [], withoutRate = []) {
    const best = Math.min(...rates.filter((rate) => rate >= 0));
    const cell = (rate, system) =>
      element(
        "td",
        { class: rate === best && rates.length > 1 ? "best" : undefined },
        rate >= 0 ? formatRate(rate) : withoutRate[system],
        intervals[system] && element("small", { title: "95% interval" }, intervals[system]),
      );
    return element("tr", {}, element("th", { scope: "row" }, title), ...rates.map(cell));
  }

  const lineOf = (code) =>
    line(
      button("link", () => list.showOnly({ column, code }), userText(labels[code])),
      systems.map((_, system) => rateOf(system, code)),
      systems.map((system) => system.groupIntervals[column][code]),
      totals.map((own) =>
        own[code].rows && `${plural(own[code].insertion, report.tokenName)} invented`
      ),
    );
  const shownCodes = showsAll ? codes : codes.slice(0, MATRIX_ROWS_AT_FIRST);
  const more = button(
    "link",
    () => redraw({ showsAll: true }),
    `Show all ${formatCount(codes.length)}`,
  );
  const mean = (own) => own.reduce((sum, { rate }) => sum + rate, 0) / own.length;
  byId("matrix-table").replaceChildren(
    element(
      "thead",
      {},
      element("tr", {}, heading(name, -1), ...systems.map((each, at) => heading(each.name, at))),
    ),
    element(
      "tbody",
      {},
      ...shownCodes.map(lineOf),
      shownCodes.length < codes.length && line(more, []),
    ),
    element(
      "tfoot",
      {},
      line("Mean over groups", totals.map((own) => mean(own.filter(({ length }) => length)))),
    ),
  );
}
