// Connects the controls to the views.

async function start() {
  const report = await loadReport();
  const list = new UtteranceList(report);
  const [systemSelect, baselineSelect] = [byId("system"), byId("baseline")];
  const chosen = () => ({
    system: report.systems[systemSelect.value],
    baseline: report.systems[baselineSelect.value],
  });

  function drawGroups() {
    if (report.groups.length) drawGroupChart(chosen(), Number(byId("column").value), list);
  }

  function drawAll() {
    const { system, baseline } = chosen();
    for (const key of document.querySelectorAll(".systems-key")) {
      const entry = (className, { name }) => span("", span(`swatch ${className}`), userText(name));
      key.replaceChildren(...(baseline ? [entry("baseline", baseline), entry(key.dataset.fill, system)] : []));
    }
    byId("charts").hidden = byId("charts-link").hidden = system.rowCount === 1;
    drawGroups();
    drawSpreadChart(chosen(), list);
    drawCommonErrors(system, list);
    if (byId("terms")) drawMissedTerms(system, list);
    drawChanges(chosen(), list);
    list.setSystems(chosen());
  }

  const names = report.systems.map(({ name }, index) => [index, name]);
  function offerBaselines(preferred) {
    const others = names.filter(([index]) => index !== Number(systemSelect.value));
    fillSelect(baselineSelect, [...others, ["", "Nothing"]]);
    if (preferred !== systemSelect.value) baselineSelect.value = preferred;
  }
  fillSelect(systemSelect, names);
  systemSelect.value = Math.min(1, names.length - 1);
  offerBaselines("0");

  systemSelect.addEventListener("change", () => {
    offerBaselines(baselineSelect.value);
    drawAll();
  });
  baselineSelect.addEventListener("change", drawAll);
  byId("column")?.addEventListener("change", drawGroups);
  let redrawing = new AbortController();
  originalSwitch.addEventListener("change", () => {
    redrawing.abort();
    redrawing = new AbortController();
    redrawAlignments(byId("explorer"), redrawing.signal);
  });
  drawAll();
  byId("loading").remove();
  byId("explorer").hidden = false;
}

start().catch((error) => {
  byId("loading").textContent = `This browser cannot show the utterances: ${error}`;
  throw error;
});
