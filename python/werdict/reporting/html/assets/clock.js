// When each word was said, for the recordings that have times. clock.py packs them.

import { offsetsOf } from "./data.js";

const TICKS_PER_SECOND = 100;

/** As 4:05, or as 1:04:05 from an hour on. */
export function formatClock(seconds, decimals = 0) {
  const scale = 10 ** decimals;
  const units = Math.floor(Math.abs(seconds) * scale + 1e-6);
  const minutes = Math.floor(units / scale / 60);
  const rest = ((units - 60 * scale * minutes) / scale).toFixed(decimals).replace(/^\d\b/, "0$&");
  const head = minutes < 60
    ? minutes
    : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  return `${seconds < 0 ? "-" : ""}${head}:${rest}`;
}

/** The times of one side's words, by step. */
class WordTimes {
  constructor({ startChanges, lengths }, origins) {
    Object.assign(this, { starts: offsetsOf(startChanges).subarray(1), lengths, origins });
  }

  /** [start, end] in seconds, or nothing if the side has no timed word there. */
  at(row, step) {
    if (this.lengths[step] < 0) return undefined;
    const start = this.origins[row] + this.starts[step] / TICKS_PER_SECOND;
    return [start, start + this.lengths[step] / TICKS_PER_SECOND];
  }
}

const unpackedTimes = new WeakMap();

/** The reference's times and the hypothesis's, or an empty list. */
export function timesOf(system) {
  if (!unpackedTimes.has(system)) {
    const { sides = [], origins } = system.clock ?? {};
    unpackedTimes.set(system, sides.map((side) => new WordTimes(side, origins)));
  }
  return unpackedTimes.get(system);
}

/** From when to when some steps run, by the reference's times if it has any there. */
export function stretchOf(system, row, first, end) {
  for (const times of timesOf(system)) {
    let [from, to] = [Infinity, -Infinity];
    for (let step = first; step < end; step++) {
      const [start, stop] = times.at(row, step) ?? [from, to];
      [from, to] = [Math.min(from, start), Math.max(to, stop)];
    }
    if (from <= to) return [from, to];
  }
  return undefined;
}
