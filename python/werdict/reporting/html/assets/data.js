// The columns that payload.py packs, and what the page asks of them.

import { document } from "./browser.js";
import { byId } from "./dom.js";

const { MATCH, INSERT, DELETE, SUBSTITUTE } = JSON.parse(document.body.dataset.kinds);
export const HIT = MATCH;
export const INSERTION = INSERT;
export const DELETION = DELETE;
export const SUBSTITUTION = SUBSTITUTE;
export const KIND_NAMES = {
  [HIT]: "hit",
  [INSERTION]: "insertion",
  [DELETION]: "deletion",
  [SUBSTITUTION]: "substitution",
};

const ARRAY_TYPES = { int8: Int8Array, int16: Int16Array, int32: Int32Array };

async function unpack(base64) {
  const binary = atob(base64);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < packed.length; index++) packed[index] = binary.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const buffer = await new Response(stream).arrayBuffer();
  const jsonStart = new DataView(buffer).getUint32(0, true);
  const attachArrays = (value) => {
    if (value?.arrayType) {
      return new ARRAY_TYPES[value.arrayType](buffer, value.start, value.length);
    }
    if (value && typeof value === "object" && typeof value[0] !== "string") {
      for (const key of Object.keys(value)) value[key] = attachArrays(value[key]);
    }
    return value;
  };
  return attachArrays(JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, jsonStart))));
}

export function offsetsOf(lengths) {
  const offsets = new Int32Array(lengths.length + 1);
  for (let row = 0; row < lengths.length; row++) offsets[row + 1] = offsets[row] + lengths[row];
  return offsets;
}

/** With no reference, the number of insertions, as everywhere in werdict. */
export const errorRate = (errors, referenceLength) => errors / Math.max(referenceLength, 1);

export const kindOfRun = (said, heard) => (said ? (heard ? SUBSTITUTION : DELETION) : INSERTION);

/** The references or the hypotheses of one system. */
class Side {
  #searchable = [];

  constructor(system, wordIds, { texts, tokenCounts, bounds }) {
    Object.assign(this, { system, wordIds, texts, bounds });
    this.tokenOffsets = offsetsOf(tokenCounts);
  }

  word(step) {
    return this.system.words[this.wordIds[step]];
  }

  /** The words of some steps, joined. */
  phrase(start, end, joiner) {
    let text = "";
    for (let step = start; step < end; step++) {
      if (this.wordIds[step]) text += (text && joiner) + this.word(step);
    }
    return text;
  }

  original(row) {
    return this.system.report.texts[this.texts[row]];
  }

  /** The steps of a row in which this side has a token. */
  steps(row) {
    const steps = [];
    const { offsets } = this.system;
    for (let step = offsets[row]; step < offsets[row + 1]; step++) {
      if (this.wordIds[step]) steps.push(step);
    }
    return steps;
  }

  normalized(row) {
    return (this.#searchable[row] ??= this.steps(row)
      .map((step) => this.word(step))
      .join(this.system.report.joiner));
  }

  /** Where each token of a row lies in the original text, as [start, end]. */
  spans(row) {
    const text = this.original(row);
    const toIndex = codePointIndexer(text);
    const spans = [];
    let position = 0;
    for (let token = this.tokenOffsets[row]; token < this.tokenOffsets[row + 1]; token++) {
      const start = position + this.bounds[2 * token];
      position = start + this.bounds[2 * token + 1];
      spans.push([toIndex(start), toIndex(position)]);
    }
    return spans;
  }
}

/** Python counts code points, where JavaScript counts UTF-16 units. */
export function codePointIndexer(text) {
  if (!/[\u{10000}-\u{10ffff}]/u.test(text)) return (offset) => offset;
  const indexes = offsetsOf(Array.from(text, (character) => character.length));
  return (offset) => indexes[offset];
}

class System {
  constructor(report, columns) {
    Object.assign(this, columns, { report });
    this.rowCount = this.utterances.length;
    this.offsets = offsetsOf(this.stepCounts);
    this.termOffsets = offsetsOf(this.terms.counts);
    const hypothesisIds = Int32Array.from(this.hypothesisChanges);
    for (let step = 0; step < hypothesisIds.length; step++) {
      hypothesisIds[step] ^= this.referenceIds[step];
    }
    this.reference = new Side(this, this.referenceIds, this.references);
    this.hypothesis = new Side(this, hypothesisIds, this.hypotheses);
    this.rowOfUtterance = new Int32Array(report.ids.length).fill(-1);
    this.utterances.forEach((utterance, row) => (this.rowOfUtterance[utterance] = row));
  }

  /** The rows that a focus or a filter is about are called this. */
  get rowName() {
    return this.report.rowName;
  }

  id(row) {
    return this.report.ids[this.utterances[row]];
  }

  errors(row) {
    return this.substitutions[row] + this.deletions[row] + this.insertions[row];
  }

  rate(row) {
    return errorRate(this.errors(row), this.referenceLengths[row]);
  }

  /** The row of `other` with the same id and reference, or -1. */
  counterpart(row, other) {
    const found = other.rowOfUtterance[this.utterances[row]];
    return other.reference.texts[found] === this.reference.texts[row] ? found : -1;
  }

  /** How many more errors a row has here than in `other`; NaN if that lacks it. */
  change(row, other) {
    return this.errors(row) - other.errors(this.counterpart(row, other));
  }

  /** Calls `visit` with each run of errors in a row: its words on each side, and its steps. */
  forEachRun(row, visit) {
    const [{ kinds, report }, last] = [this, this.offsets[row + 1]];
    for (let end = this.offsets[row]; end < last; end++) {
      const start = end;
      while (end < last && kinds[end] !== HIT) end++;
      if (end === start) continue;
      const said = this.reference.phrase(start, end, report.joiner);
      visit(said, this.hypothesis.phrase(start, end, report.joiner), start, end);
    }
  }

  /** The key terms in the reference of a row, with their places in code points. */
  termsOf(row) {
    const { names, nameIds, starts, ends, found } = this.terms;
    const terms = [];
    for (let at = this.termOffsets[row]; at < this.termOffsets[row + 1]; at++) {
      terms.push({ name: names[nameIds[at]], start: starts[at], end: ends[at], found: found[at] });
    }
    return terms;
  }
}

export async function loadReport() {
  const report = await unpack(byId("payload").textContent);
  byId("payload").remove();
  report.systems = report.systems.map((columns) => new System(report, columns));
  return report;
}
