// The frame: the screens' links, the current table, and the theme.

import { button, fill, h, latest, select } from "./dom.js";
import { followAll } from "./parts/runs.js";
import { compareScreen } from "./screens/compare.js";
import { dataScreen } from "./screens/data.js";
import { modelScreen } from "./screens/model.js";
import { playgroundScreen } from "./screens/playground.js";
import { predictScreen } from "./screens/predict.js";
import { resultsScreen } from "./screens/results.js";
import { events, page, remember, show, state, tell, whileBusy } from "./state.js";

const SCREENS = {
  data: ["Data", dataScreen],
  model: ["Model", modelScreen],
  results: ["Results", resultsScreen],
  compare: ["Compare", compareScreen],
  predict: ["Predict", predictScreen],
  playground: ["Playground", playgroundScreen],
};
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const find = (selector) => document.querySelector(selector);
const isDark = () => (page.theme ? page.theme === "dark" : prefersDark.matches);

const draw = latest(async () => {
  const name = Object.hasOwn(SCREENS, page.screen) ? page.screen : "data";
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  document.title = `${SCREENS[name][0]} · pukeko`;
  if (find("nav [aria-current]")?.hash !== `#${name}`) scrollTo(0, 0);
  for (const link of find("nav").children)
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  drawTools();
  find("#trouble").textContent = "";
  try {
    fill(find("main"), await whileBusy(SCREENS[name][1]));
  } catch (error) {
    fill(find("main"), h("p.error", { role: "alert" }, error.message));
  }
});

function drawTools() {
  const nRunning = state.runs.filter((run) => run.state === "running").length;
  const tables = state.tables.map((table) => [table.id, table.name]);
  const current = tables.some(([id]) => id === page.table) ? page.table : tables.at(-1)?.[0];
  const switchTheme = () => show(page.screen, { theme: isDark() ? "light" : "dark" });
  fill(
    find("#tools"),
    h("small", { role: "status" }, nRunning > 0 && `${nRunning} running`),
    current &&
      select(tables, current, (table) => show(page.screen, { table }), {
        name: "table",
        "aria-label": "Current table",
      }),
    button(isDark() ? "Light" : "Dark", switchTheme, ".quiet", {
      name: "theme",
      title: "Switch the theme",
    }),
  );
}

function followAddress() {
  remember({ screen: location.hash.slice(1) || page.screen || "data" });
  tell("screen");
}

fill(
  find("nav"),
  Object.entries(SCREENS).map(([name, [title]]) => h("a", { href: `#${name}` }, title)),
);
events.addEventListener("screen", draw);
events.addEventListener("runs", drawTools);
events.addEventListener("trouble", (event) => fill(find("#trouble"), event.detail));
prefersDark.addEventListener("change", draw);
addEventListener("hashchange", followAddress);
followAddress();
followAll();
