// Plays an utterance's sound file, which audio.py has linked to.

import { button, byId, span, userText } from "./dom.js";

/** A file that ends this much before its utterance does was cut out of a longer recording. */
const CUT_SECONDS = 0.5;

/** An utterance's link, start and end. There is nothing if the report has no sound at all. */
export function clipOf({ report: { clips }, utterances }, row) {
  const at = utterances[row];
  return clips && { link: clips.links[at], start: clips.starts?.[at] ?? 0, end: clips.ends?.[at] };
}

/** From `time` in the recording, or else from the utterance's start. */
export function play(system, row, time) {
  const { link, start, end } = clipOf(system, row);
  const audio = byId("audio");
  const caption = (...words) => byId("playing").replaceChildren(userText(system.id(row)), ...words);
  function seek() {
    const isCut = end > audio.duration + CUT_SECONDS;
    audio.currentTime = (time ?? start) - (isCut ? start : 0);
    audio.ontimeupdate = () => {
      if (isCut || !(audio.currentTime >= end) || end === null) return;
      audio.ontimeupdate = null;
      audio.pause();
    };
  }
  caption();
  byId("player").hidden = false;
  audio.ontimeupdate = audio.onloadedmetadata = null;
  audio.onerror = () => caption(": the sound file is missing, or this browser cannot play it");
  if (audio.getAttribute("src") !== link || audio.error) audio.src = link;
  if (audio.readyState) seek();
  else audio.onloadedmetadata = seek;
  // The handler above has told the reader, or another click has taken over.
  audio.play().catch(() => {});
}

export function drawPlayButton(system, row, time) {
  const clip = clipOf(system, row);
  if (!clip) return null;
  return clip.link
    ? button("link play", () => play(system, row, time), "▶ Play")
    : span("tag", "No sound file");
}
