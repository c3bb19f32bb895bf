// The linter knows only the globals that Deno shares with browsers, so the rest come from here.

export const Option = globalThis.Option;
export const ResizeObserver = globalThis.ResizeObserver;
export const document = globalThis.document;
export const getComputedStyle = globalThis.getComputedStyle;
export const history = globalThis.history;
