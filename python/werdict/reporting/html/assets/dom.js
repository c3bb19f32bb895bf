// Making elements. Text only ever enters the page as text nodes and attribute values.

import { document, Option } from "./browser.js";

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child));
  return node;
}

export const span = (className, ...children) => element("span", { class: className }, ...children);

export const button = (className, click, ...children) =>
  element("button", { type: "button", class: className, click }, ...children);

const CONTROLS = new RegExp(document.body.dataset.controls, "gu");

export function escapeControls(text) {
  return text.replace(CONTROLS, (control) => {
    const code = control.codePointAt(0).toString(16);
    const named = { "\t": "\\t", "\n": "\\n", "\r": "\\r" }[control];
    return named ?? (code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`);
  });
}

/** A user's text, with a direction of its own so that it cannot reorder what is around it. */
export const userText = (text) => element("bdi", {}, escapeControls(text));

export function fillSelect(select, options) {
  select.replaceChildren();
  for (const [value, label] of options) select.append(new Option(escapeControls(label), value));
}

export const formatCount = (count) => count.toLocaleString("en");
export const plural = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capitalized = (text) => text.replace(/^./, (first) => first.toUpperCase());
export const share = (part, whole) => `${whole ? (100 * part) / whole : 0}%`;
export const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

/** As Python writes it, which rounds an exact half such as 3.125 to an even digit. */
export function formatRate(rate) {
  const percent = 100 * rate;
  return `${((8 * percent) % 4 === 1 ? percent - 0.001 : percent).toFixed(2)}%`;
}

/** Fills `list` with the first few items, and a button for more. */
export function fillGradually(list, items, few, draw) {
  let shown = 0;
  const more = element("li", { class: "more" }, button("link", () => show(10 * few), "Show more"));
  function show(count) {
    const added = items.slice(shown, shown + count).map((item) => element("li", {}, draw(item)));
    more.remove();
    list.append(...added);
    if (shown) added[0].querySelector("button").focus({ preventScroll: true });
    shown += added.length;
    if (shown < items.length) list.append(more);
  }
  list.replaceChildren();
  if (items.length) show(few);
  else list.append(element("li", { class: "muted" }, "None"));
}

const SLICE_MILLISECONDS = 16;

/** Visits 0 to `count` without holding up typing or scrolling. False if `signal` stopped it. */
export async function inSlices(count, signal, visit) {
  let sliceEnd = performance.now() + SLICE_MILLISECONDS;
  // Reading the clock costs about as much as a light visit.
  const stride = Math.ceil(count / 2000);
  for (let index = 0; index < count && !signal.aborted; index++) {
    visit(index);
    if (index % stride === 0 && performance.now() > sliceEnd) {
      await new Promise((resume) => setTimeout(resume));
      sliceEnd = performance.now() + SLICE_MILLISECONDS;
    }
  }
  return !signal.aborted;
}
