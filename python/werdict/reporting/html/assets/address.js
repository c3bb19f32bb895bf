// Keeps the view in the address, after its `#`, so that a link opens on the same view.

import { history } from "./browser.js";

/** Browsers refuse an address that changes many times a second. */
const QUIET_MILLISECONDS = 150;

export const readAddress = () => new URLSearchParams(location.hash.slice(1));

let writingAddress;

/** `describe` gives the names and values. An undefined value is left out. */
export function writeAddress(describe) {
  // A page in a notebook's frame has no address of its own.
  if (location.protocol === "about:") return;
  const write = () => {
    const fields = describe().filter(([, value]) => value !== undefined);
    history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
  };
  if (writingAddress === undefined) write();
  clearTimeout(writingAddress);
  writingAddress = setTimeout(() => {
    writingAddress = undefined;
    write();
  }, QUIET_MILLISECONDS);
}

/** Chooses `value`, or else the first option. */
export function chooseOption(select, value) {
  select.value = value;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}
