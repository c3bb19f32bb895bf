// Connects the controls to the views, and to the address.

import { chooseOption, readAddress, writeAddress } from "./address.js";
import { redrawAlignments } from "./alignment.js";
import { document } from "./browser.js";
import { drawChanges } from "./changes.js";
import { drawGroupChart, drawSpreadChart } from "./charts.js";
import { loadReport } from "./data.js";
import { byId, fillSelect, span, userText } from "./dom.js";
import { UtteranceList } from "./list.js";
import { drawMatrix } from "./matrix.js";
import { originalSwitch } from "./pair.js";
import {
  drawCommonErrors,
  drawFailures,
  drawMissedTerms,
  drawNumbers,
  drawSuspects,
} from "./rankings.js";
import { Timeline } from "./timeline.js";

class Explorer {
  #redrawing = new AbortController();
  #results = [...document.querySelectorAll(".result")];
  /** The section that the reader last went to by a link. */
  #section;

  constructor(report) {
    this.report = report;
    this.list = new UtteranceList(report, () => this.#remember());
    this.timeline = byId("timeline") && new Timeline(report);
    if (byId("suspects")) drawSuspects(report, this.list);
    this.names = report.systems.map(({ name }, index) => [index, name]);
    fillSelect(byId("system"), this.names);
    const on = (id, event, listener) =>
      byId(id)?.addEventListener(event, () => {
        listener?.();
        this.#remember();
      });
    on("system", "change", () => this.#choose(byId("system").value, byId("baseline").value));
    on("baseline", "change", () => this.#drawAll());
    on("column", "change", () => this.#drawGroups());
    on("ranked", "change", () => this.#sortResults());
    on("original", "change", () => this.#redrawText());
    on("recording", "change");
    on("timeline-scroller", "scroll");
    on("timeline-search", "input");
    byId("ranked")?.parentElement.removeAttribute("hidden");
    for (const link of document.querySelectorAll(".toolbar nav a")) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        this.#section = link.getAttribute("href").slice(1);
        byId(this.#section).scrollIntoView();
        this.#remember();
      });
    }
  }

  /** Shows the view that the address describes. */
  restore() {
    const fields = readAddress();
    const place = (name, usual) => {
      const found = this.report.systems.findIndex((system) => system.name === fields.get(name));
      return `${found < 0 ? usual : found}`;
    };
    originalSwitch.checked = fields.has("original");
    if (byId("ranked")) byId("ranked").checked = fields.has("ranked");
    this.#sortResults();
    const by = this.report.groups.findIndex(({ name }) => name === fields.get("by"));
    if (byId("column")) chooseOption(byId("column"), by);
    if (this.timeline) byId("timeline-search").value = fields.get("find") ?? "";
    const against = fields.get("against") === "" ? "" : place("against", 0);
    this.#choose(place("system", Math.min(1, this.names.length - 1)), against);
    this.list.restore(fields);
    const { system } = this.#chosen();
    const row = system.rowOfUtterance[this.report.ids.indexOf(fields.get("recording"))] ?? 0;
    this.timeline?.turnTo(Math.max(row, 0), Number(fields.get("time")) || undefined);
    const isFiltered = this.list.describe().some(([, value]) => value !== undefined);
    const section = fields.get("at") ??
      (isFiltered ? "utterances" : fields.has("time") && "timeline");
    this.#section = fields.get("at") ?? undefined;
    byId(section)?.scrollIntoView();
  }

  #remember() {
    writeAddress(() => {
      const { system, baseline } = this.#chosen();
      const ifSeveral = (count, value) => (count > 1 ? value : undefined);
      const ifChecked = (id) => (byId(id)?.checked ? 1 : undefined);
      return [
        ["at", this.#section],
        ["system", ifSeveral(this.names.length, system.name)],
        ["against", ifSeveral(this.names.length, baseline?.name ?? "")],
        [
          "by",
          ifSeveral(this.report.groups.length, this.report.groups[byId("column")?.value]?.name),
        ],
        ["original", ifChecked("original")],
        ["ranked", ifChecked("ranked")],
        ...this.list.describe(),
        ["recording", this.timeline ? system.id(Number(byId("recording").value)) : undefined],
        ["time", this.timeline?.time?.toFixed(1)],
        ["find", byId("timeline-search")?.value || undefined],
      ];
    });
  }

  #chosen() {
    const [system, baseline] = ["system", "baseline"].map((id) =>
      this.report.systems[byId(id).value]
    );
    return { system, baseline, timeline: this.timeline };
  }

  #choose(system, baseline) {
    byId("system").value = system;
    const others = this.names.filter(([index]) => index !== Number(system));
    fillSelect(byId("baseline"), [...others, ["", "Nothing"]]);
    chooseOption(byId("baseline"), baseline);
    this.#drawAll();
  }

  #drawGroups() {
    if (!this.report.groups.length) return;
    const column = Number(byId("column").value);
    drawGroupChart(this.#chosen(), column, this.list);
    drawMatrix(this.report, column, this.list);
  }

  #drawAll() {
    const [chosen, { list }] = [this.#chosen(), this];
    const { system, baseline } = chosen;
    for (const key of document.querySelectorAll(".systems-key")) {
      const entry = (className, { name }) => span("", span(`swatch ${className}`), userText(name));
      key.replaceChildren(
        ...(baseline ? [entry("baseline", baseline), entry(key.dataset.fill, system)] : []),
      );
    }
    byId("charts").hidden = byId("charts-link").hidden = system.rowCount === 1;
    this.timeline?.setSystems(chosen);
    this.#drawGroups();
    drawSpreadChart(chosen, list);
    drawCommonErrors(system, list);
    if (byId("terms")) drawMissedTerms(system, list);
    drawNumbers(system, list);
    drawFailures(system, list);
    drawChanges(chosen, list);
    list.setSystems(chosen);
  }

  #sortResults() {
    const byRate = (a, b) => (byId("ranked")?.checked ? a.dataset.rate - b.dataset.rate : 0);
    byId("result-list").append(...this.#results.toSorted(byRate));
  }

  #redrawText() {
    this.#redrawing.abort();
    this.#redrawing = new AbortController();
    redrawAlignments(byId("explorer"), this.#redrawing.signal);
  }
}

try {
  const explorer = new Explorer(await loadReport());
  // The timeline measures itself as it is drawn.
  byId("explorer").hidden = false;
  byId("loading").hidden = true;
  explorer.restore();
  addEventListener("hashchange", () => explorer.restore());
  byId("loading").remove();
} catch (error) {
  byId("loading").hidden = false;
  byId("loading").textContent = `This browser cannot show the utterances: ${error}`;
  throw error;
}
