// All the utterances: searched, filtered, sorted, and shown a page at a time.

import { chooseOption } from "./address.js";
import { byId, element, fillSelect, formatCount, inSlices, plural, span, userText } from "./dom.js";
import { exportRows } from "./export.js";
import { focusOn } from "./focuses.js";
import { fillWithUtterances } from "./utterance.js";

const PAGE_SIZE = 25;
const PASSAGES_PER_PAGE = 12;

const failure = (name, label, meaning) => ({
  label,
  meaning,
  needs: ({ system }) => system.failures[name]?.includes(1),
  test: ({ system }, row) => system.failures[name][row],
});

export const SUBSETS = {
  all: { label: "All", test: () => true },
  errors: { label: "With errors", test: ({ system }, row) => system.errors(row) > 0 },
  correct: { label: "Without errors", test: ({ system }, row) => system.errors(row) === 0 },
  missed: {
    label: "With a missed key term",
    needs: ({ system }) => system.terms.found.length,
    test: ({ system }, row) => system.termsOf(row).some((term) => !term.found),
  },
  better: {
    label: "Got better",
    needs: (view) => view.baseline,
    test: ({ system, baseline }, row) => system.change(row, baseline) < 0,
  },
  worse: {
    label: "Got worse",
    needs: (view) => view.baseline,
    test: ({ system, baseline }, row) => system.change(row, baseline) > 0,
  },
  looped: failure("looped", "Looped", "A phrase over and over"),
  invented: failure("invented", "Invented", "Words where none were said"),
  added: failure("added", "Added", "Five or more words in a row"),
  dropped: failure("dropped", "Dropped", "Five or more words in a row"),
  empty: failure("empty", "Empty", "Nothing where words were said"),
};

/** Silence has no rate, and comes last either way. */
const byRate = (sign) => ({ system }, row) =>
  system.referenceLengths[row] ? sign * system.rate(row) : Number.MAX_VALUE;

// Rows go in rising order of their key.
const ORDERS = {
  most: { label: "Most errors", key: ({ system }, row) => -system.errors(row) },
  fewest: { label: "Fewest errors", key: ({ system }, row) => system.errors(row) },
  rate: { label: "Highest error rate", key: byRate(-1) },
  lowest: { label: "Lowest error rate", key: byRate(1) },
  input: { label: "Input order", key: (_, row) => row },
  better: {
    label: "Most improved",
    needs: (view) => view.baseline,
    key: ({ system, baseline }, row) => system.change(row, baseline) || 0,
  },
  worse: {
    label: "Most worsened",
    needs: (view) => view.baseline,
    key: ({ system, baseline }, row) => -system.change(row, baseline) || 0,
  },
};

export function sortRows(view, rows, order) {
  const keys = new Float64Array(view.system.rowCount);
  for (const row of rows) keys[row] = ORDERS[order].key(view, row);
  return rows.sort((a, b) => keys[a] - keys[b]);
}

/** Matches what was typed, literally, in any letter case and with any spacing. */
export function searchPattern(query) {
  const words = query.normalize("NFC").split(/\s+/).filter(Boolean);
  const literal = (word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return words.length ? new RegExp(words.map(literal).join("\\s+"), "iu") : null;
}

function matchesSearch({ system, baseline, pattern }, row) {
  const isIn = (side, at) => pattern.test(side.original(at)) || pattern.test(side.normalized(at));
  if (pattern.test(system.id(row)) || isIn(system.reference, row) || isIn(system.hypothesis, row)) {
    return true;
  }
  const baselineRow = baseline ? system.counterpart(row, baseline) : -1;
  return baselineRow >= 0 && isIn(baseline.hypothesis, baselineRow);
}

export class UtteranceList {
  #rows = [];
  #page = 0;
  #filtering = new AbortController();
  #drawing = new AbortController();

  /** `onChange` is called whenever the list shows something else. */
  constructor(report, onChange) {
    Object.assign(this, { report, onChange });
    this.groupSelects = report.groups.map(({ name, labels }) => {
      const select = element("select", {});
      const sorted = labels.map((label, code) => [code, label]);
      const collator = new Intl.Collator("en", { numeric: true });
      fillSelect(select, [["", "All"], ...sorted.sort((a, b) => collator.compare(a[1], b[1]))]);
      byId("filters").append(element("label", {}, span("", userText(name)), select));
      return select;
    });
    byId("filters").addEventListener("input", () => this.#refresh());
    byId("clear").addEventListener("click", () => this.showOnly({}));
    byId("export").addEventListener("click", () => this.#rows && exportRows(this.view, this.#rows));
    byId("previous").addEventListener("click", () => this.#turnTo(this.#page - 1));
    byId("next").addEventListener("click", () => this.#turnTo(this.#page + 1));
    byId("page").addEventListener(
      "change",
      () => this.#turnTo(byId("page").valueAsNumber - 1 || 0),
    );
  }

  /** Keeps the filters that still mean something for these systems. */
  setSystems({ system, baseline, timeline }) {
    const focus = this.view?.system === system ? this.view.focus : null;
    this.view = { ...this.view, system, baseline, timeline, focus };
    for (const [select, choices] of [[byId("subset"), SUBSETS], [byId("order"), ORDERS]]) {
      const chosen = select.value;
      const offered = Object.entries(choices).filter(([, { needs }]) => !needs || needs(this.view));
      fillSelect(select, offered.map(([value, { label }]) => [value, label]));
      if (offered.some(([value]) => value === chosen)) select.value = chosen;
    }
    this.#refresh();
  }

  /** The filters and the page, as fields of an address. Those at their defaults are undefined. */
  describe() {
    const changed = ({ value, selectedIndex }) => (selectedIndex > 0 ? value : undefined);
    return [
      ["search", byId("search").value || undefined],
      ["show", changed(byId("subset"))],
      ["order", changed(byId("order"))],
      ...this.report.groups.map((
        { name, labels },
        at,
      ) => [`in.${name}`, labels[this.groupSelects[at].value]]),
      ...(this.view.focus?.key ?? []).map((part) => ["focus", part]),
      ["page", this.#page ? this.#page + 1 : undefined],
    ];
  }

  /** Shows what `describe` gave. */
  restore(fields) {
    byId("search").value = fields.get("search") ?? "";
    chooseOption(byId("subset"), fields.get("show"));
    chooseOption(byId("order"), fields.get("order"));
    this.report.groups.forEach(({ name, labels }, at) => {
      chooseOption(this.groupSelects[at], labels.indexOf(fields.get(`in.${name}`)));
    });
    this.view.focus = focusOn(this.view.system, fields.getAll("focus"));
    this.#refresh(Math.floor(fields.get("page") - 1) || 0);
  }

  /** Drops every filter but the given one, so that the list has all that a chart counted. */
  showOnly({ focus = [], subset = "all", order = byId("order").value, column, code }) {
    this.view.focus = focusOn(this.view.system, focus);
    byId("search").value = "";
    byId("subset").value = subset;
    byId("order").value = order;
    this.groupSelects.forEach((select, at) => (select.value = at === column ? code : ""));
    this.#refresh();
    this.#comeIntoView();
  }

  #comeIntoView() {
    byId("utterances").scrollIntoView();
    byId("found").focus({ preventScroll: true });
  }

  #tests() {
    const { view } = this;
    const subset = byId("subset").value;
    const inGroup = ({ value }, column) =>
      value && ((row) => view.system.groups[column][row] === Number(value));
    return [
      ...this.groupSelects.map(inGroup),
      subset !== "all" && ((row) => SUBSETS[subset].test(view, row)),
      view.focus?.isIn,
      view.pattern && ((row) => matchesSearch(view, row)),
    ].filter(Boolean);
  }

  async #refresh(page = 0) {
    this.#filtering.abort();
    this.#drawing.abort();
    const { signal } = (this.#filtering = new AbortController());
    const { view } = this;
    view.pattern = searchPattern(byId("search").value);
    byId("list").setAttribute("aria-busy", "true");
    const tests = this.#tests();
    const rows = [];
    const keep = (row) => tests.every((test) => test(row)) && rows.push(row);
    this.#rows = null;
    if (!(await inSlices(view.system.rowCount, signal, keep))) return;
    this.#rows = sortRows(view, rows, byId("order").value);
    this.#page = page;
    const total = plural(view.system.rowCount, view.system.rowName);
    const count = tests.length ? `${formatCount(rows.length)} of ${total}` : total;
    byId("found").replaceChildren(count, ...(view.focus?.describe() ?? []));
    byId("clear").hidden = !tests.length;
    this.#draw();
  }

  #turnTo(page) {
    this.#page = Math.floor(page);
    this.#draw();
    this.#comeIntoView();
  }

  #draw() {
    // A search that is under way draws when it ends.
    if (!this.#rows) return;
    this.#drawing.abort();
    this.#drawing = new AbortController();
    const pages = Math.ceil(this.#rows.length / PAGE_SIZE);
    this.#page = Math.max(0, Math.min(this.#page, pages - 1));
    byId("pager").hidden = pages < 2;
    Object.assign(byId("page"), { max: pages, value: this.#page + 1 });
    byId("pages").textContent = formatCount(pages);
    byId("previous").disabled = this.#page === 0;
    byId("next").disabled = this.#page === pages - 1;
    const rows = this.#rows.slice(this.#page * PAGE_SIZE, (this.#page + 1) * PAGE_SIZE);
    const passages = Math.ceil(PASSAGES_PER_PAGE / rows.length);
    fillWithUtterances(byId("list"), this.view, rows, passages, this.#drawing.signal);
    this.onChange();
  }
}
