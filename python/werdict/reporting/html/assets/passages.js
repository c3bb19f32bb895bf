// A long recording is read in passages, cut at the same reference tokens for every system.

import { drawAlignment } from "./alignment.js";
import { formatClock, stretchOf } from "./clock.js";
import { errorRate, HIT } from "./data.js";
import { button, element, formatCount, inSlices, largest, plural, share, userText } from "./dom.js";

export const passageLength = (report) => (report.joiner ? 60 : 300);
const MAP_BARS = 120;
const PASSAGES_AT_ONCE = 10;

/** How many reference tokens come before each passage. Cuts fall at sentence ends if they can. */
function passageStarts(pair) {
  const { reference, report } = pair.system;
  const usual = passageLength(report);
  const starts = [0];
  let position = 0;
  for (let step = pair.first; step < pair.end; step++) {
    position += pair.referenceTokens(step);
    const length = position - starts.at(-1);
    if (length < usual / 2) continue;
    const word = reference.word(step);
    const endsWord = report.joiner || word === " " || length > 1.2 * usual;
    if (/[.?!。？！]$/.test(word) || (length >= usual && endsWord)) starts.push(position);
  }
  if (position - starts.at(-1) < usual / 4) starts.pop();
  return starts;
}

/** For each passage, its steps in `pair`, its errors, and whether it has something sought. */
function cutIntoPassages(pair, starts) {
  const parts = [];
  let position = 0;
  let step = pair.first;
  for (let index = 0; index < starts.length; index++) {
    const part = { first: step, from: position, errors: 0, sought: false };
    for (; step < pair.end && position < (starts[index + 1] ?? Infinity); step++) {
      position += pair.referenceTokens(step);
      part.errors += pair.system.kinds[step] !== HIT;
      part.sought ||= pair.sought.has(step);
    }
    parts.push({ ...part, end: step, to: position });
  }
  return parts;
}

/** The error rate along the recording, as bars. */
function drawErrorMap(parts) {
  const perBar = Math.ceil(parts.length / MAP_BARS);
  const bars = [];
  for (let first = 0; first < parts.length; first += perBar) {
    const covered = parts.slice(first, first + perBar);
    const errors = covered.reduce((sum, part) => sum + part.errors, 0);
    const rate = Math.min(errorRate(errors, covered.at(-1).to - covered[0].from), 1);
    bars.push({ rate, sought: covered.some((part) => part.sought) });
  }
  const highest = largest(bars.map((bar) => bar.rate));
  const draw = ({ rate, sought }) =>
    element("span", { class: sought ? "sought" : "", style: `height:${share(rate, highest)}` });
  return element("div", { class: "error-map", "aria-hidden": "true" }, ...bars.map(draw));
}

/** `pairs` ends with the chosen system. Opens on `few` passages: the sought ones if there are any. */
export function drawPassages(pairs, few, signal) {
  const { report } = pairs[0].system;
  const starts = passageStarts(pairs.at(-1));
  const cuts = pairs.map((pair) => cutIntoPassages(pair, starts));
  const every = starts.map((_, index) => index);
  const sought = every.filter((index) => cuts.some((parts) => parts[index].sought));
  const body = element("div", {});
  const actions = element("p", { class: "actions" });
  let waiting = [];

  function drawPassage(index) {
    const { from, to } = cuts.at(-1)[index];
    const { system, row } = pairs.at(-1);
    const times = stretchOf(system, row, cuts.at(-1)[index].first, cuts.at(-1)[index].end);
    const clock = times ? `${formatClock(times[0])}–${formatClock(times[1])} · ` : "";
    const place = `${clock}${report.tokenName}s ${formatCount(from + 1)}–${formatCount(to)}`;
    const columns = pairs.map((pair, side) => {
      const { first, end, errors } = cuts[side][index];
      const name = pairs.length > 1 && element("b", {}, userText(pair.system.name));
      const caption = element(
        "p",
        { class: "caption" },
        name,
        `${place} · ${plural(errors, "error")}`,
      );
      return element("div", {}, caption, drawAlignment(pair, first, end));
    });
    return element("div", { class: "passage systems" }, ...columns);
  }

  function showNext(count) {
    const batch = waiting;
    return inSlices(Math.min(count, batch.length), signal, () => {
      // The slider may have moved on since the last slice.
      if (batch !== waiting || !batch.length) return;
      body.append(drawPassage(batch.shift()));
      actions.hidden = !batch.length;
      rest.textContent = `Show all ${plural(batch.length, "passage")} left`;
    });
  }

  function open(indexes) {
    waiting = [...indexes];
    slider.value = waiting[0];
    body.replaceChildren();
    showNext(few);
  }

  const rest = button("link", () => showNext(Infinity));
  const slider = element("input", {
    type: "range",
    max: starts.length - 1,
    "aria-label": "Place in the recording",
    input: () => open(every.slice(slider.valueAsNumber)),
  });
  actions.append(button("link", () => showNext(PASSAGES_AT_ONCE), "Read on"), rest);
  open(sought.length ? sought : every);
  const hint = sought.length
    ? `Found in ${formatCount(sought.length)} of ${plural(starts.length, "passage")}.`
    : "Slide to go to a place.";
  const whose = pairs.length > 1 ? [" of ", userText(pairs.at(-1).system.name)] : [];
  const caption = element(
    "p",
    { class: "caption" },
    "Errors",
    ...whose,
    ` along the recording. ${hint}`,
  );
  const map = element("div", { class: "scrubber" }, drawErrorMap(cuts.at(-1)), slider, caption);
  return element("div", {}, map, body, actions);
}
