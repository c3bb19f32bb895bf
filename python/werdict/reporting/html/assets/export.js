// Saves the listed rows as a CSV file.

import { element } from "./dom.js";

/** A spreadsheet would run a cell that starts like this. */
const FORMULA = /^(\s*[-=+@＝＋－＠]|[\t\r])/;

const csvCell = (value) =>
  typeof value === "number"
    ? value
    : `"${FORMULA.test(value) ? "'" : ""}${value.replaceAll('"', '""')}"`;

/** A row of the file for each of `rows`, with the baseline's hypothesis beside it if there is one. */
export function exportRows({ system, baseline }, rows) {
  const other = (read) => (row) => {
    const counterpart = system.counterpart(row, baseline);
    return counterpart < 0 ? "" : read(counterpart);
  };
  const columns = [
    ["id", (row) => system.id(row)],
    ["system", () => system.name],
    ["ref", (row) => system.reference.original(row)],
    ["hyp", (row) => system.hypothesis.original(row)],
    ["rate", (row) => system.rate(row)],
    ["errors", (row) => system.errors(row)],
    ["reference_length", (row) => system.referenceLengths[row]],
    ...["substitutions", "deletions", "insertions"].map((
      name,
    ) => [name, (row) => system[name][row]]),
    ...system.report.groups.map((
      { name, labels },
      at,
    ) => [name, (row) => labels[system.groups[at][row]]]),
  ];
  if (baseline) {
    columns.push(["baseline_hyp", other((row) => baseline.hypothesis.original(row))]);
    columns.push(["baseline_errors", other((row) => baseline.errors(row))]);
  }
  const lines = [
    columns.map(([name]) => name),
    ...rows.map((row) => columns.map(([, read]) => read(row))),
  ];
  // Without the byte order mark, Excel misreads UTF-8.
  const file = new Blob([
    "\ufeff",
    lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join(""),
  ], { type: "text/csv" });
  const link = element("a", {
    href: URL.createObjectURL(file),
    download: `${system.rowName}s.csv`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
