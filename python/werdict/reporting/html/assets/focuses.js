// What a click on a chart narrows the list to. Each has a key, so that an address can name it.

import { standingAlone } from "./alignment.js";
import { DELETION, errorRate, HIT, INSERTION, KIND_NAMES, SUBSTITUTION } from "./data.js";
import { span, userText } from "./dom.js";

export const RATE_BINS = 12;

/** 0 for no errors, 1 for up to 10%, and so on; the last is for more than 100%. */
export function rateBin(system, row) {
  const tenths = errorRate(10 * system.errors(row), system.referenceLengths[row]);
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
    const isAt = (step) =>
      system.kinds[step] !== HIT && system.reference.word(step) === reference &&
      system.hypothesis.word(step) === hypothesis;
    const kind = reference ? (hypothesis ? SUBSTITUTION : DELETION) : INSERTION;
    const describe = () => [` with the ${KIND_NAMES[kind]} `, wordsLabel(reference, hypothesis)];
    return { system, isAt, isIn: (row) => system.hasStep(row, isAt), describe };
  },
  term(system, term) {
    const isIn = (row) => system.termsOf(row).some((each) => each.name === term && !each.found);
    return { term, isIn, describe: () => [" with a miss of ", wordsLabel(term)] };
  },
  number(system, ...texts) {
    const { kinds = [], kindIds, rows = [] } = system.lists["numbers-missed"] ?? {};
    const kind = kinds.findIndex((each) => each.every((text, side) => text === texts[side]));
    const found = new Set(rows.filter((_, at) => kindIds[at] === kind));
    return {
      isIn: (row) => found.has(row),
      describe: () => [" with a miss of ", wordsLabel(...texts)],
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
