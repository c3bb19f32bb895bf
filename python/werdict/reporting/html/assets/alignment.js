// Draws steps as cells, the reference above the hypothesis, which flow and wrap like words.

import { document } from "./browser.js";
import { formatClock, stretchOf } from "./clock.js";
import { HIT, KIND_NAMES, SUBSTITUTION } from "./data.js";
import { button, element, escapeControls, formatCount, inSlices, span, userText } from "./dom.js";
import { showsOriginal } from "./pair.js";
import { clipOf, play } from "./player.js";

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
// A hypothesis that loops can run to any length against a short reference.
const STEPS_AT_ONCE = 800;
const LONGEST_CELL = 32;
const UNSPACED = new RegExp(document.body.dataset.unspaced, "u");
/** Indic scripts, Thai, Lao, Tibetan, Burmese and Khmer. */
const STACKING = /[\u0900-\u109f\u1780-\u17ff]/;
/** What cannot be drawn apart from the letter before it: a mark, a joiner, or Thai's sara am. */
const DEPENDENT = /^[\p{M}\u0e33\u0eb3\u200c\u200d]/u;
/** A virama, which joins the next consonant to the last. */
const LINKING = /[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0ccd\u0d4d\u1039\u17d2]$/;

function directionOf(text) {
  const letter = text.match(/\p{L}/u);
  return letter ? (RIGHT_TO_LEFT.test(letter[0]) ? "rtl" : "ltr") : null;
}

/** That of most words, so that a sentence can open with a foreign name. */
function mainDirection(pair) {
  const sample = pair.sides.map((side) => side.original.slice(0, 400)).join(" ");
  const directions = sample.split(/\s+/).map(directionOf).filter(Boolean);
  return 2 * directions.filter((each) => each === "rtl").length > directions.length ? "rtl" : "ltr";
}

/** It picks the font: Japanese and Chinese draw many of the same characters differently. */
function languageOf(pair) {
  const hasKana = /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(pair.sides[0].original.slice(0, 400));
  return pair.system.report.language ?? (hasKana ? "ja" : "");
}

const isUnspaced = (word) => word.length <= 3 && UNSPACED.test(word);

/** Characters are gathered into words, so that joined scripts keep their shapes. */
function gatherCells(pair, first, end) {
  const { reference, hypothesis, kinds, report } = pair.system;
  const cells = [];
  let open = null;
  for (let step = first; step < end; step++) {
    const word = reference.word(step) || hypothesis.word(step);
    const unspaced = isUnspaced(word);
    const attached = word === " " || DEPENDENT.test(word) ||
      DEPENDENT.test(hypothesis.word(step)) || LINKING.test(open?.text);
    if (!open || (!attached && (unspaced || open.unspaced))) {
      cells.push(open = { steps: [], unspaced, text: "" });
    }
    open.steps.push(step);
    open.text += word;
    const wordEnds = word === " " && (kinds[step] === HIT || open.steps.length > LONGEST_CELL);
    if (report.joiner || wordEnds) open = null;
  }
  return cells;
}

const shown = (text) => escapeControls(text.replace(/[\t-\r\x85\u2028\u2029]/g, " "));

/** A space or a combining mark has no room of its own in which to be marked. */
export const standingAlone = (text) => text.replace(/^ +$/, "␣").replace(/^\p{M}/u, "◌$&");

/** A browser shapes each element alone, so the characters of one syllable must share one. */
function gatherSyllables(pair, steps) {
  const { reference, hypothesis } = pair.system;
  const syllables = [];
  let ends = ["", ""];
  for (const step of steps) {
    const words = [reference.word(step), hypothesis.word(step)];
    const goesOn = words.some((word, side) =>
      DEPENDENT.test(word) || (word.trim() && LINKING.test(ends[side]))
    );
    syllables.push([step]);
    // A mark's letter may lie before letters that only the other side has.
    const lacksLetter = (side, at) =>
      DEPENDENT.test(syllables.at(-1).map((each) => side.word(each)).join("")) && ends[at];
    for (let isLoose = goesOn; isLoose && syllables.length > 1;) {
      syllables.push(syllables.splice(-2).flat());
      isLoose = [reference, hypothesis].some(lacksLetter);
    }
    ends = words.map((word, side) => word || ends[side]);
  }
  return syllables;
}

function drawToken(pair, steps, text, isReference) {
  const kinds = new Set(steps.map((step) => pair.system.kinds[step]));
  const [kind] = kinds.size === 1 ? kinds : [SUBSTITUTION];
  let node = shown(text);
  if (kind !== HIT) {
    node = element(isReference ? "del" : "ins", { class: KIND_NAMES[kind] }, standingAlone(node));
  }
  const terms = isReference && pair.termsAt.get(steps[0]);
  if (!terms) return node;
  const title = terms.map(({ name, found }) => `${name}: ${found ? "recognized" : "missed"}`);
  const outcome = terms.every((term) => term.found) ? "term" : "term missed";
  return element("mark", { class: outcome, title: escapeControls(title.join(", ")) }, node);
}

function drawCell(pair, { steps, unspaced }) {
  const { kinds } = pair.system;
  const syllables = gatherSyllables(pair, steps);
  const rows = pair.sides.map((side, index) => {
    const row = span(index ? "heard" : "said");
    for (const syllable of syllables) {
      const pieces = syllable.map((step) => pair.piece(side, step)).filter(Boolean);
      if (!pieces.length) continue;
      const [{ before }, { after }] = [pieces[0], pieces.at(-1)];
      if (before) row.append(span("dropped", shown(before)));
      row.append(drawToken(pair, syllable, pieces.map(({ text }) => text).join(""), index === 0));
      if (unspaced ? after : after.trim()) row.append(span("dropped", shown(after)));
    }
    row.normalize();
    if (!row.hasChildNodes() && kinds[steps[0]] !== HIT) row.classList.add("gap");
    return row;
  });
  // A screen reader then speaks the reference, with the changes to it.
  if (steps.every((step) => kinds[step] === HIT)) rows[1].setAttribute("aria-hidden", "true");
  const cell = span(unspaced ? "cell unspaced" : "cell", ...rows);
  cell.classList.toggle("sought", steps.some((step) => pair.sought.has(step)));
  const [time] = stretchOf(pair.system, pair.row, steps[0], steps.at(-1) + 1) ?? [];
  if (time !== undefined) cell.title = formatClock(time, 2);
  if (time !== undefined && clipOf(pair.system, pair.row)?.link) {
    cell.classList.add("timed");
    cell.addEventListener("click", () => play(pair.system, pair.row, time));
  }
  return cell;
}

/** Browsers lay boxes out in the direction of the line, so a foreign phrase needs its own. */
function appendCells(line, pair, first, end) {
  let run = line;
  for (const cell of gatherCells(pair, first, end)) {
    const direction = directionOf(cell.text) ?? run.dir;
    if (direction !== run.dir) {
      run = direction === line.dir ? line : line.appendChild(element("span", { dir: direction }));
    }
    run.append(drawCell(pair, cell));
  }
}

/** Shows a side with no tokens whose original is not empty, such as "um" or "...". */
function droppedCell(pair) {
  const texts = pair.sides.map((side) => (side.steps.length ? "" : shown(side.original).trim()));
  if (!showsOriginal() || !texts.some(Boolean)) return null;
  return span("cell", span("said dropped", texts[0]), span("heard dropped", texts[1]));
}

const drawnFrom = new WeakMap();

export function drawAlignment(pair, first, end) {
  const dir = mainDirection(pair);
  const line = element(
    "div",
    { class: "line", dir, lang: languageOf(pair) },
    first === pair.first && droppedCell(pair),
  );
  line.classList.add(pair.system.report.joiner ? "by-word" : "by-character");
  function appendFrom(start) {
    const stop = Math.min(start + STEPS_AT_ONCE, end);
    appendCells(line, pair, start, stop);
    if (stop === end) return;
    const reveal = () => {
      more.remove();
      appendFrom(stop);
    };
    const more = button("link", reveal, `${formatCount(end - stop)} more`);
    line.append(more);
  }
  appendFrom(first);
  if (!line.hasChildNodes()) line.append(span("muted", "Both are empty."));
  const [reference, hypothesis] = pair.system.report.sideLabels.map((label) =>
    span("", userText(label))
  );
  const labels = element(
    "div",
    { class: "side-labels", "aria-hidden": "true" },
    reference,
    hypothesis,
  );
  const node = element("div", { class: "alignment", dir }, labels, line);
  node.classList.toggle("tall", STACKING.test(pair.sides[0].original.slice(0, 400)));
  drawnFrom.set(node, [pair, first, end]);
  return node;
}

/** In the form of text now chosen. Nothing else changes, so the reader keeps their place. */
export async function redrawAlignments(within, signal) {
  const nodes = within.querySelectorAll(".alignment");
  const redraw = (index) => nodes[index].replaceWith(drawAlignment(...drawnFrom.get(nodes[index])));
  within.setAttribute("aria-busy", "true");
  if (await inSlices(nodes.length, signal, redraw)) within.setAttribute("aria-busy", "false");
}
