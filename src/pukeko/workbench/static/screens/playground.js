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
import { drawingBoard } from "./playground/plane.js";
import { pointsCard, shape } from "./playground/points.js";

const PAUSE = 450; // milliseconds between steps

// A scheme, the points that suit it, and whether it is followed step by step.
const LESSONS = {
  "Perceptron updates": ["Perceptron -I 20", "clouds", true],
  "Winnow updates": ['FilteredClassifier -F "Discretize -B 6" -W Winnow -- -I 5', "clouds", true],
  "Margins and support vectors": ["SMO -C 20", "clouds", false],
  "A kernel's margins": ['SMO -C 10 -M -K "RBFKernel -G 10"', "moons", false],
  "A network learns": ["MultilayerPerceptron -H 4 -N 300", "rings", true],
  "RBF centres": ["RBFNetwork -B 3", "moons", false],
  "Error against bags": ["Bagging -I 40 -W RandomTree", "moons", true],
  "Boosting's row weights": ["AdaBoostM1 -I 40", "rings", true],
};

export async function playgroundScreen() {
  if (!page.drawing) remember({ drawing: await shape("moons") });
  const [error, status, stepper, diagrams, warnings] = [
    errorLine(),
    h("p.grow", { role: "status" }),
    h(".stack"),
    h(".pair"),
    h(".stack"),
  ];
  const board = drawingBoard((drawing) => redraw(drawing));
  const request = (path) =>
    api.post(`playground/${path}`, {
      scheme: page.playing,
      points: page.drawing.points,
      extent: page.drawing.extent,
    });
  let playing = null;

  function show(plane, steps) {
    status.textContent = `${plane.caption ? `${plane.caption}. ` : ""}${percent(plane.error)} of the points are wrong.`;
    if (plane.support)
      status.textContent += ` ${plane.support.length} are support vectors, and have rings.`;
    fill(diagrams, steps && errorChart(steps, plane), plane.layers && networkChart(plane.layers));
    return board.show(plane);
  }

  const fit = latest(async () => {
    clearInterval(playing);
    fill(stepper);
    try {
      const found = await request("boundary");
      fill(error);
      fill(warnings, findings(found.warnings));
      await show(found.planes[0]);
    } catch (failure) {
      fill(error, failure.message);
      fill(status);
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
    const slider = h("input.grow", {
      type: "range",
      min: 0,
      max: planes.length - 1,
      "aria-label": "Step",
      oninput: () => go(slider.valueAsNumber),
    });
    const go = (place) => {
      slider.value = place;
      show(planes[slider.value], planes);
    };
    const play = () => {
      clearInterval(playing);
      playing = setInterval(
        () =>
          slider.isConnected && slider.value !== slider.max
            ? go(slider.valueAsNumber + 1)
            : clearInterval(playing),
        PAUSE,
      );
    };
    const step = (text, by) =>
      button(text, () => {
        clearInterval(playing);
        go(slider.valueAsNumber + by);
      });
    fill(
      stepper,
      h(".row", step("Back", -1), step("Next", 1), button("Play", play), slider),
      planes.some((own) => own.weights) &&
        h("p.hint", "A point is as large as its weight in this step."),
    );
    go(0);
  });

  const editor = schemeEditor({
    scheme: page.playing ?? LESSONS["A kernel's margins"][0],
    task: "classification",
    sliders: true,
    onchange: (playing) => {
      remember({ playing });
      return fit();
    },
  });
  const teach = showingErrors(error, async (name) => {
    if (!name) return;
    const [scheme, points, hasSteps] = LESSONS[name];
    if (!page.drawing.isOwn) remember({ drawing: await shape(points) });
    await editor.set(scheme);
    if (hasSteps) await stepThrough();
  });
  const lessons = select([["", "Choose a lesson"], ...Object.keys(LESSONS)], "", teach, {
    "aria-label": "Lesson",
  });
  return h(
    ".split",
    h(
      ".stack",
      pointsCard(await currentTable(), board, redraw),
      card("Learner", lessons, editor.element),
    ),
    h(
      "section.card.stack.stays",
      h(".row", status, button("Step through", stepThrough)),
      error,
      stepper,
      board.element,
      diagrams,
      warnings,
    ),
  );
}
