// Starting and following runs, and what every kind of run shows.

import * as api from "../api.js";
import { button, errorLine, fill, findings, h, later, showingErrors } from "../dom.js";
import { events, state, tell } from "../state.js";

export async function start(request) {
  const run = await api.post("runs", request);
  state.runs.push(run);
  tell("runs", run);
  follow(run);
  return run;
}

export function followAll() {
  for (const run of state.runs) follow(run);
}

async function follow({ id, state: now }) {
  try {
    while (now === "running") {
      const run = await api.get(`runs/${id}`, { wait: 0.3 });
      state.runs = state.runs.map((own) => (own.id === id ? run : own));
      now = run.state;
      tell("runs", run);
    }
  } catch (error) {
    tell("trouble", error.message);
  }
}

/** Hear of every change to a run, for as long as the element is on the page. */
export function onRuns(element, hear) {
  let wasShown = false;
  events.addEventListener("runs", function listener(event) {
    wasShown ||= element.isConnected;
    if (wasShown && !element.isConnected) events.removeEventListener("runs", listener);
    else hear(event.detail);
  });
}

/** Its progress, then why it failed or else what `draw` makes of it. */
export function runView(id, draw) {
  const element = h(".stack");
  const [bar, label, news, error] = [
    h("progress", { "aria-label": "Progress" }),
    h("p.grow"),
    h("p.hint", { role: "status" }),
    errorLine(),
  ];
  const stop = button(
    "Cancel",
    showingErrors(error, () => api.post(`runs/${id}/stop`)),
  );
  const running = h(".stack", h(".row", label, stop), bar, news, error);

  function update(run) {
    if (run.state === "running") {
      const { label: text, done, of, news: latest } = run.progress;
      [label.textContent, news.textContent] = [`${text}…`, latest];
      stop.textContent = text === "Searching" ? "Stop, and keep the best so far" : "Cancel";
      if (of) bar.value = done / of;
      else bar.removeAttribute("value");
      if (!running.parentNode) fill(element, running);
    } else if (run.state === "done") {
      const whole = async () => (run.found ? run : api.get(`runs/${id}`));
      const shown = (own) => [findings(own.warnings), draw(own)];
      fill(element, run.found ? shown(run) : later(async () => shown(await whole())));
    } else {
      fill(
        element,
        run.error
          ? h("p.error", { role: "alert" }, run.error)
          : h("p.hint", "This run was cancelled."),
      );
    }
  }

  update(state.runs.find((run) => run.id === id));
  onRuns(element, (run) => run.id === id && update(run));
  return element;
}

export function repeatView({ command, script }) {
  const block = (title, text) => {
    const copy = button(
      "Copy",
      async () => {
        await navigator.clipboard.writeText(text);
        copy.textContent = "Copied";
      },
      ".quiet",
    );
    return h(
      ".stack",
      h(".row", h("h3.grow", title), copy),
      h("pre.wrapped", { "data-repeat": title }, text),
    );
  };
  const hint = h(
    "p.hint",
    "Either one gives this result again. Run it in the folder that has any uploaded file.",
  );
  return [hint, block("Command line", command), block("Python script", script)];
}

export const repeatDetails = (run) =>
  h("details", h("summary", "Repeat this"), h(".stack", repeatView(run)));

export const when = (run) =>
  new Date(run.made).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
