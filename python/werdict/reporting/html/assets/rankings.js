// The commonest errors, misses and failures. A click on one lists its utterances.

import { stretchOf } from "./clock.js";
import { DELETION, INSERTION, KIND_NAMES, kindOfRun, SUBSTITUTION } from "./data.js";
import { button, byId, element, fillGradually, formatCount, share, span, userText } from "./dom.js";
import { wordsLabel } from "./focuses.js";
import { SUBSETS } from "./list.js";
import { drawPlayButton } from "./player.js";

const RANKED_AT_FIRST = 8;
/** A suspect is played from so many words before it. */
const STEPS_OF_LEAD = 3;

function fillRanking(id, entries, list, details) {
  entries.sort((a, b) => b.count - a.count);
  fillGradually(byId(id), entries, RANKED_AT_FIRST, (entry) => {
    const { label, figure, focus } = details(entry);
    const row = button("ranked", () => list.showOnly({ focus }), label, span("figure", figure));
    row.style.setProperty("--size", share(entry.count, entries[0].count));
    return row;
  });
}

export function drawCommonErrors(system, list) {
  const tallies = Object.fromEntries(Object.keys(KIND_NAMES).map((kind) => [kind, new Map()]));
  function count(said, heard) {
    const [tally, key] = [tallies[kindOfRun(said, heard)], `${said.length} ${said}${heard}`];
    const entry = tally.get(key);
    if (entry) entry.count++;
    else tally.set(key, { words: [said, heard], count: 1 });
  }
  for (let row = 0; row < system.rowCount; row++) system.forEachRun(row, count);
  function details({ words, count }) {
    return { label: wordsLabel(...words), figure: formatCount(count), focus: ["error", ...words] };
  }
  for (const kind of [SUBSTITUTION, DELETION, INSERTION]) {
    fillRanking(`${KIND_NAMES[kind]}s`, [...tallies[kind].values()], list, details);
  }
}

export function drawMissedTerms(system, list) {
  const { names, nameIds, found } = system.terms;
  const entries = names.map((term) => ({ term, count: 0, total: 0 }));
  nameIds.forEach((nameId, at) => {
    entries[nameId].total++;
    entries[nameId].count += !found[at];
  });
  function details({ term, count, total }) {
    const figure = `${formatCount(count)} of ${formatCount(total)}`;
    return { label: wordsLabel(term), figure, focus: ["term", term] };
  }
  fillRanking("terms", entries.filter((entry) => entry.count), list, details);
}

/** Draws the numbers that were missed and those that were invented, where they were scored. */
export function drawNumbers({ lists }, list) {
  for (const [id, { kinds, kindIds }] of Object.entries(lists)) {
    const entries = kinds.map((texts) => ({ texts, count: 0 }));
    for (const kind of kindIds) entries[kind].count++;
    fillRanking(id, entries, list, ({ texts, count }) => ({
      label: wordsLabel(texts[0], texts[1] || "(nothing)"),
      figure: formatCount(count),
      focus: ["number", ...texts],
    }));
  }
}

/** Lists the suspects, the commonest substitutions first. They are in the first system's rows. */
export function drawSuspects({ suspects, systems: [first] }, list) {
  const counts = new Map();
  const keyOf = ([reference, heard]) => JSON.stringify([reference, heard]);
  for (const each of suspects) counts.set(keyOf(each), (counts.get(keyOf(each)) ?? 0) + 1);
  const entries = suspects.map((each, at) => ({ each, at, key: keyOf(each) }));
  const rank = ({ each, key }) => (each[0] ? counts.get(key) : 0);
  entries.sort((a, b) => rank(b) - rank(a) || (a.key > b.key) - (a.key < b.key));
  fillGradually(byId("suspect-list"), entries, RANKED_AT_FIRST, ({ each, at }) => {
    const [reference, heard, context, row, step] = each;
    const place = [userText(context), " ", element("small", {}, userText(first.id(row)))];
    const parts = [wordsLabel(reference || "(nothing)", heard), span("figure", ...place)];
    const choice = button("ranked", () => list.showOnly({ focus: ["suspect", `${at}`] }), ...parts);
    const [from, to] = [Math.max(step - STEPS_OF_LEAD, 0), step + 1];
    const [time] = stretchOf(first, row, first.offsets[row] + from, first.offsets[row] + to) ?? [];
    return span("suspect", choice, drawPlayButton(first, row, time));
  });
}

export function drawFailures({ failures }, list) {
  const items = Object.entries(failures).map(([name, flags]) => {
    const count = flags.reduce((sum, flag) => sum + flag, 0);
    const { label, meaning } = SUBSETS[name];
    const parts = [
      span("figure", formatCount(count)),
      " ",
      span("words", label),
      element("small", {}, meaning),
    ];
    const choice = button("", () => list.showOnly({ subset: name }), ...parts);
    choice.disabled = !count;
    return element("li", {}, choice);
  });
  byId("failures").replaceChildren(...items);
  byId("failures-card").hidden = !items.length;
}
