// One row of one system, ready to draw: its text in either form, its key terms and its matches.

import { codePointIndexer, HIT, INSERTION } from "./data.js";
import { byId } from "./dom.js";

export const originalSwitch = byId("original");
export const showsOriginal = () => originalSwitch.checked;

/** The index of the first item that passes a test which all later ones pass too. */
export function firstWhere(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

class PairSide {
  #spans;

  constructor(side, row) {
    Object.assign(this, { side, row, original: side.original(row), steps: side.steps(row) });
  }

  get spans() {
    return (this.#spans ??= this.side.spans(this.row));
  }

  stepsWithin(start, end, spans = this.spans) {
    const first = firstWhere(spans, (each) => each[1] > start);
    return this.steps.slice(first, firstWhere(spans, (each) => each[0] >= end));
  }

  /** The steps in which `pattern` is found, in the normalized text or else in the original. */
  stepsMatching(pattern) {
    const search = (text, spans) =>
      [...text.matchAll(new RegExp(pattern, "giu"))].flatMap(({ index, 0: found }) =>
        this.stepsWithin(index, index + found.length, spans)
      );
    let position = 0;
    const normalizedSpans = this.steps.map((step) => {
      const start = position;
      position += this.side.word(step).length + this.side.system.report.joiner.length;
      return [start, start + this.side.word(step).length];
    });
    const found = search(this.side.normalized(this.row), normalizedSpans);
    return found.length ? found : search(this.original);
  }

  /** Where the text that belongs with a token starts: an opening quotation mark is part of it. */
  #pieceStart(token) {
    if (token === 0) return 0;
    if (token === this.spans.length) return this.original.length;
    const [previousEnd, start] = [this.spans[token - 1][1], this.spans[token][0]];
    let cut = start;
    while (cut > previousEnd && /\S/.test(this.original[cut - 1])) cut--;
    return cut > previousEnd ? cut : start;
  }

  /** The original text of the token at a step, and what the normalizer dropped around it. */
  originalPiece(step) {
    const token = firstWhere(this.steps, (each) => each >= step);
    const [start, end] = this.spans[token];
    // A normalizer can make several tokens of one word. The first shows it, and the rest follow on.
    const shownUpTo = token ? this.spans[token - 1][1] : 0;
    return {
      before: this.original.slice(this.#pieceStart(token), start),
      text: this.original.slice(Math.max(start, shownUpTo), end) || "…",
      after: this.original.slice(end, this.#pieceStart(token + 1)),
    };
  }
}

export class Pair {
  constructor(system, row, { pattern, focus }) {
    Object.assign(this, { system, row });
    [this.first, this.end] = [system.offsets[row], system.offsets[row + 1]];
    this.sides = [new PairSide(system.reference, row), new PairSide(system.hypothesis, row)];
    this.terms = system.termsOf(row);
    this.termsAt = new Map();
    /** The steps that the reader is looking for. */
    this.sought = new Set(pattern ? this.sides.flatMap((side) => side.stepsMatching(pattern)) : []);
    this.#placeTerms(focus?.term);
    if (focus?.isAt && focus.system === system) {
      for (let step = this.first; step < this.end; step++) {
        if (focus.isAt(step)) this.sought.add(step);
      }
    }
  }

  #placeTerms(soughtName) {
    const [reference] = this.sides;
    const toIndex = this.terms.length && codePointIndexer(reference.original);
    for (const term of this.terms) {
      for (const step of reference.stepsWithin(toIndex(term.start), toIndex(term.end))) {
        this.termsAt.set(step, [...(this.termsAt.get(step) ?? []), term]);
        if (term.name === soughtName && !term.found) this.sought.add(step);
      }
    }
  }

  /** What one side shows at a step, as { before, text, after }; nothing where it has no token. */
  piece(side, step) {
    const text = side.side.word(step);
    if (!text) return undefined;
    return showsOriginal() ? side.originalPiece(step) : { before: "", text, after: "" };
  }

  /** How many reference tokens a step takes: several if it is a merged compound. */
  referenceTokens(step) {
    const { reference, hypothesis, kinds } = this.system;
    if (kinds[step] === INSERTION) return 0;
    const merged = kinds[step] === HIT && reference.wordIds[step] !== hypothesis.wordIds[step];
    return merged ? reference.word(step).split(" ").length : 1;
  }
}
