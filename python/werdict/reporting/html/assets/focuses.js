// What a click on a chart narrows the list to. Each has a key, so that an address can name it.

import { standingAlone } from "./alignment.js";
import { KIND_NAMES, kindOfRun } from "./data.js";
import { span, userText } from "./dom.js";

export const RATE_BINS = 12;

/** 0 for no errors, 1 for up to 10%, and so on; the last is for more than 100%. Silence has NaN. */
export function rateBin(system, row) {
  const tenths = 10 * system.errors(row) / (system.referenceLengths[row] || NaN);
  return Math.min(Math.ceil(tenths), RATE_BINS - 1);
}

export function binRange(bin) {
  if (bin === 0) return "of 0%";
  return bin === RATE_BINS - 1 ? "above 100%" : `above ${10 * bin - 10}% and up to ${10 * bin}%`;
}

export function wordsLabel(...words) {
  const [first, second] = words.filter(Boolean).map((word) => userText(standingAlone(word)));
  return span("words", first, second && span("arrow", " → "), second);
}

const FOCUSES = {
  error(system, reference, hypothesis) {
    const [steps, rows] = [new Set(), new Set()];
    for (let row = 0; row < system.rowCount; row++) {
      system.forEachRun(row, (said, heard, start, end) => {
        if (said !== reference || heard !== hypothesis) return;
        rows.add(row);
        for (let step = start; step < end; step++) steps.add(step);
      });
    }
    const kind = KIND_NAMES[kindOfRun(reference, hypothesis)];
    const describe = () => [` with the ${kind} `, wordsLabel(reference, hypothesis)];
    return { system, isAt: (step) => steps.has(step), isIn: (row) => rows.has(row), describe };
  },
  term(system, term) {
    const isIn = (row) => system.termsOf(row).some((each) => each.name === term && !each.found);
    return { term, isIn, describe: () => [" with a miss of ", wordsLabel(term)] };
  },
  number(system, ...texts) {
    const { kinds = [], kindIds, rows = [] } =
      system.lists[texts[0] ? "numbers" : "invented-numbers"] ?? {};
    const kind = kinds.findIndex((each) => each.every((text, side) => text === texts[side]));
    const found = new Set(rows.filter((_, at) => kindIds[at] === kind));
    return {
      isIn: (row) => found.has(row),
      describe: () => [texts[0] ? " with a miss of " : " with an invented ", wordsLabel(...texts)],
    };
  },
  suspect(system, number) {
    const [first] = system.report.systems;
    const [reference, heard, , row, start, end] = system.report.suspects[number] ?? [];
    return {
      system: first,
      isAt: (step) => step >= first.offsets[row] + start && step < first.offsets[row] + end,
      isIn: (other) => other === row,
      describe: () => [" with the suspect ", wordsLabel(reference, heard)],
    };
  },
  rate(system, text) {
    const bin = Number(text);
    const describe = () => [` with an error rate ${binRange(bin)}`];
    return { isIn: (row) => rateBin(system, row) === bin, describe };
  },
};

/** `key` is the name of one of the above, and then its arguments as strings. */
export function focusOn(system, key) {
  const [name, ...texts] = key;
  return Object.hasOwn(FOCUSES, name) ? { key, ...FOCUSES[name](system, ...texts) } : null;
}
