// The commonest errors and the key terms most missed. A click on one lists its utterances.

const RANKED_AT_FIRST = 8;

function fillRanking(id, entries, list, details) {
  entries.sort((a, b) => b.count - a.count);
  fillGradually(byId(id), entries, RANKED_AT_FIRST, (entry) => {
    const { label, figure, focus } = details(entry);
    const row = button("ranked", () => list.showOnly({ focus }), label, span("figure", figure));
    row.style.setProperty("--size", share(entry.count, entries[0].count));
    return row;
  });
}

function drawCommonErrors(system, list) {
  const tallies = KIND_NAMES.map(() => new Map());
  const { kinds } = system;
  for (let step = 0; step < kinds.length; step++) {
    if (kinds[step] === HIT) continue;
    const [tally, confusion] = [tallies[kinds[step]], system.confusion(step)];
    const entry = tally.get(confusion);
    if (entry) entry.count++;
    else tally.set(confusion, { example: step, count: 1 });
  }
  function details({ example, count }) {
    const [kind, confusion] = [kinds[example], system.confusion(example)];
    const words = [system.reference.word(example), system.hypothesis.word(example)].filter(Boolean);
    const label = () => {
      const [first, second] = words.map((word) => userText(standingAlone(word)));
      return span("words", first, second && span("arrow", " → "), second);
    };
    const isAt = (step) => kinds[step] === kind && system.confusion(step) === confusion;
    const describe = () => [` with the ${KIND_NAMES[kind]} `, label()];
    const focus = { system, isAt, isIn: (row) => system.hasStep(row, isAt), describe };
    return { label: label(), figure: formatCount(count), focus };
  }
  for (const kind of [SUBSTITUTION, DELETION, INSERTION]) {
    fillRanking(`${KIND_NAMES[kind]}s`, [...tallies[kind].values()], list, details);
  }
}

function drawMissedTerms(system, list) {
  const { names, nameIds, found } = system.terms;
  const entries = names.map((term) => ({ term, count: 0, total: 0 }));
  nameIds.forEach((nameId, at) => {
    entries[nameId].total++;
    entries[nameId].count += !found[at];
  });
  function details({ term, count, total }) {
    const label = () => span("words", userText(term));
    const isIn = (row) => system.termsOf(row).some((each) => each.name === term && !each.found);
    const focus = { term, isIn, describe: () => [" with a miss of ", label()] };
    return { label: label(), figure: `${formatCount(count)} of ${formatCount(total)}`, focus };
  }
  fillRanking("terms", entries.filter((entry) => entry.count), list, details);
}
