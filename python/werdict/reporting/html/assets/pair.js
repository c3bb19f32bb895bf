// One row of one system, ready to draw: its text in either form, its key terms and its matches.

/** The tokens of one side that overlap `start` to `end`, given each one's span, in order. */
function overlapping(spans, start, end) {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle][1] > start) high = middle;
    else low = middle + 1;
  }
  const tokens = [];
  for (; low < spans.length && spans[low][0] < end; low++) tokens.push(low);
  return tokens;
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
    return overlapping(spans, start, end).map((token) => this.steps[token]);
  }

  /** The steps in which `pattern` is found, in the normalized text or else in the original. */
  stepsMatching(pattern) {
    const search = (text, spans) =>
      [...text.matchAll(new RegExp(pattern, "giu"))].flatMap(({ index, 0: found }) =>
        this.stepsWithin(index, index + found.length, spans),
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

  /** By step, the original text of its token, and what the normalizer dropped around it. */
  originalPieces() {
    const pieces = new Map();
    let previous = null;
    let position = 0;
    this.spans.forEach(([start, end], token) => {
      const between = this.original.slice(position, Math.max(start, position));
      let cut = between.length;
      while (cut > 0 && /\S/.test(between[cut - 1])) cut--;
      // What touches the token in front, such as an opening quotation mark, goes with it.
      cut = previous ? cut || between.length : 0;
      if (previous) previous.after = between.slice(0, cut);
      previous = { before: between.slice(cut), text: this.original.slice(start, end), after: "" };
      pieces.set(this.steps[token], previous);
      position = end;
    });
    if (previous) previous.after = this.original.slice(position);
    return pieces;
  }
}

class Pair {
  #pieces = new Map();

  constructor(system, row, { original, pattern, focus }) {
    Object.assign(this, { system, row, showsOriginal: original });
    [this.first, this.end] = [system.offsets[row], system.offsets[row + 1]];
    this.sides = [new PairSide(system.said, row), new PairSide(system.heard, row)];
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
    const [said] = this.sides;
    const toIndex = this.terms.length && codePointIndexer(said.original);
    for (const term of this.terms) {
      for (const step of said.stepsWithin(toIndex(term.start), toIndex(term.end))) {
        this.termsAt.set(step, [...(this.termsAt.get(step) ?? []), term]);
        if (term.name === soughtName && !term.found) this.sought.add(step);
      }
    }
  }

  /** What one side shows at a step, as { before, text, after }; nothing where it has no token. */
  piece(side, step) {
    if (!this.showsOriginal) {
      const text = side.side.word(step);
      return text ? { before: "", text, after: "" } : undefined;
    }
    if (!this.#pieces.has(side)) this.#pieces.set(side, side.originalPieces());
    return this.#pieces.get(side).get(step);
  }

  /** How many reference tokens a step takes: several if it is a merged compound. */
  referenceTokens(step) {
    const { said, heard, kinds } = this.system;
    if (kinds[step] === INSERTION) return 0;
    const merged = kinds[step] === HIT && said.wordIds[step] !== heard.wordIds[step];
    return merged ? said.word(step).split(" ").length : 1;
  }
}
