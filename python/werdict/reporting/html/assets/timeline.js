// The timeline of one recording. Only the words near the screen are ever in the page.

import { document, getComputedStyle, ResizeObserver } from "./browser.js";
import { formatClock } from "./clock.js";
import { DELETION, HIT, INSERTION, KIND_NAMES, SUBSTITUTION } from "./data.js";
import {
  byId,
  capitalized,
  element,
  escapeControls,
  fillSelect,
  formatCount,
  formatRate,
  largest,
  plural,
  share,
  span,
  userText,
} from "./dom.js";
import { searchPattern } from "./list.js";
import { firstWhere } from "./pair.js";
import { clipOf, play } from "./player.js";
import { Tracks } from "./tracks.js";

const TIMELINE_MARGIN = 60;
/** Browsers cannot scroll much further than this. */
const WIDEST_TIMELINE = 12_000_000;
const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4];
const RULER_STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const STRIP_BINS = 240;
/** With more lanes than this, only those with words nearby are shown. */
const STEADY_LANES = 4;
const STRIP_LANES = 24;

function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function textMeasurer(node) {
  const context = document.createElement("canvas").getContext("2d");
  const { fontSize, fontFamily } = getComputedStyle(node);
  context.font = `${fontSize} ${fontFamily}`;
  const widths = new Map();
  return (text) => {
    if (!widths.has(text)) {
      widths.set(text, Math.min(context.measureText(escapeControls(text)).width, 400));
    }
    return widths.get(text);
  };
}

const laneHue = (index) => `--hue:${(215 + 137.5 * index) % 360}`;

export class Timeline {
  #zoom = ZOOMS.indexOf(1);
  #found = [];
  #sought = new Set();
  /** The pixels whose words are in the page. */
  #drawn = [0, 0];
  #wordOf = new WeakMap();

  constructor(report) {
    this.report = report;
    this.scroller = byId("timeline-scroller");
    this.measure = textMeasurer(this.scroller);
    const on = (id, event, listener) => byId(id).addEventListener(event, listener);
    on("recording", "change", () => this.#open());
    on("timeline-scroller", "scroll", () => this.#follow());
    on("timeline-scroller", "click", ({ target }) => this.#click(this.#wordOf.get(target)));
    on(
      "timeline-place",
      "input",
      ({ target }) => this.#centerOn(this.#xOfShare(target.valueAsNumber)),
    );
    on("timeline-search", "input", () => this.#search(true));
    on(
      "timeline-search",
      "keydown",
      ({ key, shiftKey }) => key === "Enter" && this.#nextMatch(shiftKey ? -1 : 1),
    );
    for (const [name, direction] of [["previous", -1], ["next", 1]]) {
      on(`${name}-match`, "click", () => this.#nextMatch(direction));
      on(`${name}-error`, "click", () => this.#next(this.errors, direction));
    }
    on("zoom-out", "click", () => this.#zoomBy(-1));
    on("zoom-in", "click", () => this.#zoomBy(1));
    new ResizeObserver(() => this.tracks && this.#follow()).observe(this.scroller);
  }

  setSystems({ system, baseline }) {
    const select = byId("recording");
    const shown = this.system?.id(Number(select.value));
    Object.assign(this, { system, baseline });
    const rows = Array.from({ length: system.rowCount }, (_, row) => row);
    fillSelect(
      select,
      rows.map((row) => [row, `${system.id(row)} · ${formatRate(system.rate(row))}`]),
    );
    const same = rows.find((row) => system.id(row) === shown);
    select.value = same ?? 0;
    this.#open(same === undefined ? undefined : this.#timeInView());
  }

  /** Opens a recording, at a time if one is given. */
  turnTo(row, time) {
    byId("recording").value = row;
    this.#open(time);
  }

  /** Brings a recording onto the screen. */
  show(row) {
    this.turnTo(row);
    byId("timeline").scrollIntoView();
    this.scroller.focus({ preventScroll: true });
  }

  /** The time in the middle of the screen, unless that is still the start. */
  get time() {
    return this.scroller.scrollLeft ? this.#timeInView() : undefined;
  }

  #open(time) {
    const { system, baseline } = this;
    const row = Number(byId("recording").value);
    const baselineRow = baseline?.rowOfUtterance[system.utterances[row]] ?? -1;
    const views = [...(baselineRow < 0 ? [] : [{ system: baseline, row: baselineRow }]), {
      system,
      row,
    }];
    this.tracks = new Tracks(views, this.measure);
    this.errors = this.tracks.errors(system);
    byId("previous-error").disabled = byId("next-error").disabled = !this.errors.length;
    this.#choose(undefined);
    this.#place(time);
    this.#search(false);
  }

  #place(time) {
    const { tracks } = this;
    this.scale = Math.min(
      tracks.naturalScale * ZOOMS[this.#zoom],
      WIDEST_TIMELINE / (tracks.end - tracks.start),
    );
    const canvas = byId("timeline-canvas");
    canvas.style.width = `${tracks.place(this.scale, TIMELINE_MARGIN)}px`;
    canvas.style.minHeight = "";
    canvas.classList.toggle("wordless", this.scale < 0.4 * tracks.naturalScale);
    byId("zoom-out").disabled = this.#zoom === 0;
    byId("zoom-in").disabled = this.#zoom === ZOOMS.length - 1;
    this.#centerOn(time === undefined ? 0 : this.#x(time), true);
  }

  #zoomBy(steps) {
    this.#zoom += steps;
    this.#place(this.#timeInView());
  }

  #x = (time) => TIMELINE_MARGIN + (time - this.tracks.start) * this.scale;
  #time = (x) => this.tracks.start + (x - TIMELINE_MARGIN) / this.scale;
  #share = (time) =>
    Math.min(
      Math.max((time - this.tracks.start) / (this.tracks.end - this.tracks.start || 1), 0),
      1,
    );
  #xOfShare = (part) => this.#x(this.tracks.start + part * (this.tracks.end - this.tracks.start));
  #timeInView = () => this.#time(this.scroller.scrollLeft + this.scroller.clientWidth / 2);

  #centerOn(x, redraws = false) {
    this.scroller.scrollLeft = x - this.scroller.clientWidth / 2;
    this.#follow(redraws);
  }

  /** Keeps the words and the strip's marker in step with the scroll. */
  #follow(redraws = false) {
    const { scrollLeft: left, clientWidth: width } = this.scroller;
    const [from, to] = [left, left + width].map((x) => this.#share(this.#time(x)));
    Object.assign(byId("timeline-window").style, {
      left: share(from, 1),
      width: share(to - from, 1),
    });
    const slider = byId("timeline-place");
    if (document.activeElement !== slider) slider.value = (from + to) / 2;
    if (this.tracks.isTimed) slider.setAttribute("aria-valuetext", formatClock(this.#timeInView()));
    if (redraws || left < this.#drawn[0] || left + width > this.#drawn[1]) {
      this.#drawn = [left - width / 2, left + 1.5 * width];
      this.#drawWords();
    }
  }

  #drawWords() {
    const [from, to] = this.#drawn;
    const near = (row) =>
      row.slice(
        firstWhere(row, (word) => word.left + word.width > from),
        firstWhere(row, (word) => word.left > to),
      );
    const lanes = [...this.tracks.lanes.values()].flatMap(({ owner, tracks }, index, all) => {
      const words = tracks.map((track) => track.rows.map(near));
      if (all.length > STEADY_LANES && !words.flat(2).length) return [];
      const drawn = tracks.map((track, at) =>
        track.rows.some((row) => row.length) && this.#drawTrack(track, owner, words[at])
      );
      return element("div", { class: "lane", style: laneHue(index) }, ...drawn);
    });
    const canvas = byId("timeline-canvas");
    canvas.replaceChildren(...(this.tracks.isTimed ? [this.#drawRuler()] : []), ...lanes);
    // It only grows, so that the page below stays still.
    canvas.style.minHeight = `${canvas.offsetHeight}px`;
  }

  #drawRuler() {
    const step = RULER_STEPS.find((seconds) => seconds * this.scale > 90) ??
      3600 * Math.ceil(0.025 / this.scale);
    const [from, to] = [Math.max(this.#drawn[0], 0), this.#drawn[1]].map(this.#time);
    const ruler = element("div", { class: "ruler caption", "aria-hidden": "true" });
    for (
      let tick = Math.ceil(Math.max(from, Math.min(this.tracks.start, 0)) / step);
      tick * step < to;
      tick++
    ) {
      const label = formatClock(tick * step, step < 1 ? 1 : 0);
      ruler.append(element("span", { style: `left:${this.#x(tick * step)}px` }, label));
    }
    return ruler;
  }

  #drawTrack(track, owner, words) {
    const voices = [...track.voices].sort((a, b) => b[1] - a[1]).map(([name]) => name);
    const others = voices.length > 3 ? ` and ${formatCount(voices.length - 3)} more` : "";
    const heading = element(
      "p",
      { class: "lane-name" },
      span("swatch"),
      element("b", {}, owner === undefined ? "No reference speaker" : userText(owner || "Unnamed")),
      this.tracks.views.length > 1 &&
        element("b", { class: "system-name" }, userText(track.system.name)),
      voices.length && span("", "heard as ", userText(voices.slice(0, 3).join(", ")), others),
      span(
        "",
        `${plural(track.errors, "error")} in ${plural(track.length, this.report.tokenName)}`,
      ),
    );
    const body = element("div", { class: "lane-words" }, this.#drawLinks(words));
    body.append(...words[0].map((word) => this.#drawWord(word)));
    words[1].forEach((word, index) => {
      body.append(this.#drawWord(word));
      if (voices.length > 1 && word.voice !== words[1][index - 1]?.voice) {
        body.append(
          element(
            "small",
            { class: "voice", style: `left:${word.left}px` },
            userText(word.voice ?? ""),
          ),
        );
      }
    });
    return element(
      "div",
      { class: `lane-track${voices.length > 1 ? " has-voices" : ""}` },
      heading,
      body,
    );
  }

  #drawLinks([references, hypotheses]) {
    const [from, to] = this.#drawn;
    const links = shape("svg", {
      class: "links",
      style: `left:${from}px;width:${to - from}px`,
      "aria-hidden": true,
    });
    const center = (word) => word.left + word.width / 2 - from;
    for (const word of new Set([...references, ...hypotheses.map(({ partner }) => partner)])) {
      if (!word?.partner) continue;
      const className = `${KIND_NAMES[word.kind]}${this.#isChosen(word) ? " chosen" : ""}`;
      links.append(
        shape("line", {
          class: className,
          x1: center(word),
          y1: 0,
          x2: center(word.partner),
          y2: "100%",
        }),
      );
    }
    return links;
  }

  #isChosen = (word) =>
    word === this.chosen || (Boolean(word.partner) && word.partner === this.chosen);

  #drawWord(word) {
    const marks = [
      KIND_NAMES[word.kind],
      this.#sought.has(word) && "sought",
      this.#isChosen(word) && "chosen",
    ];
    const attributes = {
      class: ["word", word.side ? "of-hypothesis" : "of-reference", ...marks].filter(Boolean).join(
        " ",
      ),
      style: `left:${word.left}px;width:${word.width}px`,
      title: this.#describe(word).map((part) => part.textContent ?? part).join(""),
      dir: "auto",
    };
    const tag = word.kind === HIT ? "span" : ["del", "ins"][word.side];
    const node = element(tag, attributes, escapeControls(word.text));
    this.#wordOf.set(node, word);
    return node;
  }

  #describe(word) {
    const pair = [word, word.partner].filter(Boolean).sort((a, b) => a.side - b.side);
    const parts = pair.flatMap(({ side, text, voice, start, hasTime }) => [
      ` · ${this.report.sideLabels[side]} `,
      element("b", {}, userText(text)),
      ...(side && voice ? [" by ", userText(voice)] : []),
      hasTime ? ` at ${formatClock(start, 2)}` : "",
    ]);
    return [capitalized(KIND_NAMES[word.kind]), ...parts];
  }

  #click(word) {
    const row = Number(byId("recording").value);
    this.#choose(word);
    if (word?.hasTime && clipOf(this.system, row)?.link) play(this.system, row, word.start);
  }

  #choose(word) {
    const hadOne = this.chosen;
    this.chosen = word;
    byId("timeline-detail").replaceChildren(
      ...(word ? this.#describe(word) : ["Choose a word to see its partner and its time."]),
    );
    if (
      (word || hadOne) && this.scale && [...this.tracks.tracks()].includes((word ?? hadOne).track)
    ) this.#follow(true);
  }

  /** Goes to the word after the chosen one, or else after the edge of the screen. Gives its index. */
  #next(words, direction) {
    if (!words.length) return -1;
    const { scrollLeft: left, clientWidth: width } = this.scroller;
    const isInView = this.chosen && this.chosen.left + this.chosen.width > left &&
      this.chosen.left < left + width;
    let index = isInView ? words.indexOf(this.chosen) : -1;
    if (index >= 0) index += direction;
    else {
      const time = isInView ? this.chosen.middle : this.#time(direction > 0 ? left : left + width);
      index = firstWhere(words, (word) => word.middle >= time) - (direction < 0);
    }
    index = (index + words.length) % words.length;
    this.#centerOn(words[index].left + words[index].width / 2);
    this.#choose(words[index]);
    return index;
  }

  #search(moves) {
    const pattern = searchPattern(byId("timeline-search").value);
    this.#found = pattern ? this.tracks.search(pattern, this.report.joiner) : [];
    this.#sought = new Set(this.#found.flat());
    byId("timeline-found").textContent = pattern ? `${formatCount(this.#found.length)} found` : "";
    byId("previous-match").disabled = byId("next-match").disabled = !this.#found.length;
    this.#drawStrip();
    if (moves) {
      this.#choose(undefined);
      this.#nextMatch(1);
    }
    this.#follow(true);
  }

  #nextMatch(direction) {
    const index = this.#next(this.#found.map(([first]) => first), direction);
    if (index >= 0) {
      byId("timeline-found").textContent = `${formatCount(index + 1)} of ${
        formatCount(this.#found.length)
      }`;
    }
  }

  /** The whole recording: each system's errors, who speaks when, and what the search found. */
  #drawStrip() {
    const { tracks } = this;
    const bin = (time) => Math.min(Math.floor(this.#share(time) * STRIP_BINS), STRIP_BINS - 1);
    const chart = (className, height, bars) => {
      const svg = shape("svg", {
        class: className,
        viewBox: `0 0 ${STRIP_BINS} ${height}`,
        preserveAspectRatio: "none",
      });
      svg.append(
        ...bars.map(([attributes, boxes]) =>
          shape("path", {
            ...attributes,
            d: boxes.map(([x, y, tall]) => `M${x} ${y}h1v${tall}h-1z`).join(""),
          })
        ),
      );
      return svg;
    };
    const kinds = [SUBSTITUTION, DELETION, INSERTION];
    const counts = tracks.views.map(({ system }) => {
      const bins = Array.from({ length: STRIP_BINS }, () => [0, 0, 0]);
      for (const word of tracks.errors(system)) bins[bin(word.middle)][kinds.indexOf(word.kind)]++;
      return bins;
    });
    const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
    const highest = largest([1, ...counts.flat().map(sum)]);
    const errors = counts.map((bins, view) => {
      const bars = kinds.map((kind, at) => [
        { class: KIND_NAMES[kind] },
        bins.flatMap((
          each,
          x,
        ) => (each[at] ? [[x, highest - sum(each.slice(0, at + 1)), each[at]]] : [])),
      ]);
      const name = counts.length > 1 &&
        element("small", {}, userText(tracks.views[view].system.name));
      return element("div", {}, chart("errors-strip", highest, bars), name);
    });
    const marks = (words, y) =>
      [...new Set(words.map((word) => bin(word.middle)))].map((x) => [x, y, 1]);
    const lanes = [...tracks.lanes.values()];
    const height = Math.min(lanes.length, STRIP_LANES);
    const turns = lanes.map((
      lane,
      index,
    ) => [{ style: laneHue(index) }, marks(lane.tracks.at(-1).rows[0], index % height)]);
    const speakers = chart("speakers-strip", height, turns);
    speakers.style.height = `${Math.min(5 * height, 48)}px`;
    const found = chart("found-strip", 1, [[{}, marks(this.#found.map(([first]) => first), 0)]]);
    byId("timeline-strip").replaceChildren(...errors, speakers, found);
    const ends = tracks.isTimed
      ? [tracks.start, tracks.end].map((time) => formatClock(time))
      : ["", ""];
    byId("timeline-start").textContent = ends[0];
    byId("timeline-end").textContent = tracks.isTimed
      ? ends[1]
      : "There are no times, so words are only in order.";
  }
}
