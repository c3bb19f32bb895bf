// One recording's words, sorted into a track for each speaker and placed along the time axis.

import { stretchOf, timesOf } from "./clock.js";
import { HIT, INSERTION, offsetsOf } from "./data.js";
import { firstWhere } from "./pair.js";

/** Where no word has a time, words are spaced as if each took this many seconds. */
const NOMINAL_WORD = 0.35;
const WORD_PADDING = 10;
const WORD_GAP = 2;

/** One system's words for one speaker: the reference's in `rows[0]`, the hypothesis's in `rows[1]`. */
class Track {
  rows = [[], []];
  errors = 0;
  length = 0;
  /** The hypothesis speakers here, and how many words each has. */
  voices = new Map();

  constructor(system) {
    this.system = system;
  }
}

/** A recording as some systems heard it. Each of `views` is a system and its row. */
export class Tracks {
  /** For each speaker, in order of first word, a name and a track for each system. */
  lanes = new Map();
  isTimed = false;
  start = Infinity;
  end = -Infinity;

  constructor(views, measure) {
    Object.assign(this, { views, measure });
    // The chosen system comes last, and decides the order of the speakers.
    for (const view of views.toReversed()) this.#addWords(view);
    if (this.start > this.end) this.start = this.end = 0;
    let [width, seconds] = [0, 0];
    for (const row of this.rows()) {
      row.sort((a, b) => a.middle - b.middle);
      for (const word of row) {
        width += word.textWidth + WORD_GAP;
        seconds += word.end - word.start;
      }
    }
    /** The pixels a second at which most words fit the time that they took. */
    this.naturalScale = seconds ? (1.1 * width) / seconds : 160;
  }

  *tracks() {
    for (const lane of this.lanes.values()) yield* lane.tracks;
  }

  *rows() {
    for (const track of this.tracks()) yield* track.rows;
  }

  #addWords(view) {
    const { system, row } = view;
    const { names, owners, voices } = system.speakers;
    const times = timesOf(system);
    const [first, end] = [system.offsets[row], system.offsets[row + 1]];
    const stretch = stretchOf(system, row, first, end);
    this.isTimed ||= Boolean(stretch);
    let before = [stretch?.[0] ?? 0, stretch?.[0] ?? 0];
    for (let step = first; step < end; step++) {
      const kind = system.kinds[step];
      const known = times.map((side) => side.at(row, step));
      const nominal = [before[1], before[1] + (stretch || kind === INSERTION ? 0 : NOMINAL_WORD)];
      before = known[0] ?? known[1] ?? nominal;
      const voice = names[voices[step]];
      const track = this.#track(view, owners[step] < 0 ? undefined : names[owners[step]], voice);
      const words = [system.reference, system.hypothesis].map((side, index) => {
        const text = side.word(step);
        if (!text) return undefined;
        const [start, stop] = known[index] ?? before;
        this.start = Math.min(this.start, start);
        this.end = Math.max(this.end, stop);
        const word = { track, side: index, step, kind, text, voice, start, end: stop };
        Object.assign(word, { middle: (start + stop) / 2, hasTime: Boolean(known[index]) });
        word.textWidth = this.measure(text) + WORD_PADDING;
        track.rows[index].push(word);
        return word;
      });
      words.forEach((word, index) => word && (word.partner = words[1 - index]));
      track.errors += kind !== HIT;
      track.length += kind !== INSERTION;
      if (words[1] && voice) track.voices.set(voice, (track.voices.get(voice) ?? 0) + 1);
    }
  }

  /** Words that belong to no reference speaker get a lane for their own speaker. */
  #track(view, owner, voice) {
    const key = owner === undefined ? `${this.views.indexOf(view)} ${voice}` : `= ${owner}`;
    if (!this.lanes.has(key)) {
      this.lanes.set(key, { owner, tracks: this.views.map(({ system }) => new Track(system)) });
    }
    return this.lanes.get(key).tracks[this.views.indexOf(view)];
  }

  /**
   * Gives each word a `left` and a `width`, and returns the width of the whole.
   *
   * Words that would collide move apart as little as they can, so a crowd spreads both ways.
   */
  place(scale, margin) {
    const shrink = Math.min(1, scale / this.naturalScale);
    let whole = (this.end - this.start) * scale + margin;
    for (const row of this.rows()) {
      const crowds = [];
      row.forEach((word, index) => {
        const room = Math.max(
          (word.textWidth + WORD_GAP) * shrink,
          0.6 * (word.end - word.start) * scale,
        );
        Object.assign(word, { room, width: Math.max(room - WORD_GAP * shrink, 1) });
        const left = margin + (word.middle - this.start) * scale - room / 2;
        let crowd = { first: index, count: 1, left, room };
        while (crowds.length && Math.max(crowds.at(-1).left, 0) + crowds.at(-1).room > crowd.left) {
          const earlier = crowds.pop();
          const count = earlier.count + crowd.count;
          const wishes = earlier.left * earlier.count + (crowd.left - earlier.room) * crowd.count;
          crowd = {
            first: earlier.first,
            count,
            left: wishes / count,
            room: earlier.room + crowd.room,
          };
        }
        crowds.push(crowd);
      });
      for (const { first, count, left } of crowds) {
        let position = Math.max(left, 0);
        for (let index = first; index < first + count; index++) {
          row[index].left = position;
          position += row[index].room;
        }
        whole = Math.max(whole, position);
      }
    }
    return whole + margin;
  }

  /** The runs of words that match, by time. A phrase may pass from one segment to the next. */
  search(pattern, joiner) {
    const found = [];
    for (const row of this.rows()) {
      const spoken = row.toSorted((a, b) => a.step - b.step);
      const offsets = offsetsOf(spoken.map((word) => word.text.length + joiner.length));
      const text = spoken.map((word) => word.text).join(joiner);
      for (const { index, 0: match } of text.matchAll(new RegExp(pattern, "giu"))) {
        const first = firstWhere(offsets, (offset) => offset > index) - 1;
        found.push(
          spoken.slice(first, firstWhere(offsets, (offset) => offset >= index + match.length)),
        );
      }
    }
    return found.sort((a, b) => a[0].middle - b[0].middle);
  }

  /** One word for each error of `system`, by time. */
  errors(system) {
    const words = [...this.tracks()].filter((track) => track.system === system).flatMap((
      { rows },
    ) => rows.flat());
    const standsForError = ({ kind, side }) => kind !== HIT && (side === 0 || kind === INSERTION);
    return words.filter(standsForError).sort((a, b) => a.middle - b.middle);
  }
}
