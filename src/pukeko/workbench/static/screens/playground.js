import * as api from "../api.js";
import {
  button,
  card,
  errorLine,
  fill,
  findings,
  h,
  latest,
  percent,
  select,
  showingErrors,
} from "../dom.js";
import { schemeEditor } from "../parts/scheme.js";
import { currentTable, page, remember } from "../state.js";
import { errorChart, networkChart } from "./playground/diagrams.js";
import { LESSONS } from "./playground/lessons.js";
import { drawingBoard } from "./playground/plane.js";
import { pointsCard, shape } from "./playground/points.js";
import { stepper } from "./playground/stepper.js";

const FIRST_LESSON = LESSONS["A kernel's margins"];

export async function playgroundScreen() {
  if (!page.drawing) remember({ drawing: await shape(FIRST_LESSON.points) });
  const [error, hint, status] = [errorLine(), h("p.hint"), h("p.caption", { role: "status" })];
  const [controls, diagrams, warnings] = [h("div"), h(".stack"), h(".stack")];
  const board = drawingBoard((drawing) => redraw(drawing));
  const request = (path) =>
    api.post(`playground/${path}`, {
      scheme: page.playing,
      points: page.drawing.points,
      extent: page.drawing.extent,
    });

  function show(plane, steps) {
    fill(
      status,
      plane.caption && `${plane.caption}. `,
      `${percent(plane.error)} of the points are wrong.`,
      plane.support && ` ${plane.support.length} are support vectors, and have rings.`,
      plane.weights && h("small", " A point is as large as its weight in this step."),
    );
    fill(diagrams, steps && errorChart(steps, plane), plane.layers && networkChart(plane.layers));
    return board.show(plane);
  }

  const fit = latest(async () => {
    fill(controls);
    try {
      const found = await request("boundary");
      fill(error);
      fill(warnings, findings(found.warnings));
      await show(found.planes[0]);
    } catch (failure) {
      fill(error, failure.message);
      for (const stale of [status, diagrams, warnings]) fill(stale);
      await board.show(null);
    }
  });

  function redraw(drawing) {
    remember({ drawing });
    return fit();
  }

  const stepThrough = showingErrors(error, async () => {
    await editor.settled();
    const { planes } = await request("steps");
    fill(
      controls,
      stepper(planes.length, (place) => show(planes[place], planes)),
    );
  });

  let taught = null; // the name of the lesson's learner
  const editor = schemeEditor({
    scheme: page.playing ?? FIRST_LESSON.scheme,
    task: "classification",
    sliders: true,
    onchange: (playing) => {
      if (playing.split(" ")[0] !== taught) lessons.value = hint.textContent = "";
      remember({ playing });
      return fit();
    },
  });
  const teach = showingErrors(error, async (name) => {
    if (!name) return fill(hint);
    const lesson = LESSONS[name];
    const keepsPoints = page.drawing.isOwn && page.drawing.points.length > 0;
    if (!keepsPoints) points.take(await shape(lesson.points, lesson.shift));
    [taught] = lesson.scheme.split(" ");
    await editor.set(lesson.scheme);
    lessons.value = name;
    fill(hint, lesson.hint, keepsPoints && " It uses your points; clear them to get its own.");
    if (lesson.hasSteps) await stepThrough();
  });
  const lessons = select([["", "Choose a lesson"], ...Object.keys(LESSONS)], "", teach, {
    "aria-label": "Lesson",
  });
  const points = pointsCard(await currentTable(), board, fit);
  return h(
    ".split",
    h(".stack", points.element, card("Learner", editor.element)),
    h(
      "section.card.stack.stays",
      h(".row", lessons, button("Step through", stepThrough)),
      hint,
      error,
      controls,
      status,
      h(".stage", board.element, diagrams),
      warnings,
    ),
  );
}
