import { button, h } from "../../dom.js";

const PAUSE = 450; // milliseconds between steps

/** Controls that move among so many steps. `show` hears of each, and of the first at once. */
export function stepper(nSteps, show) {
  const slider = h("input.grow", {
    type: "range",
    min: 0,
    max: nSteps - 1,
    "aria-label": "Step",
    oninput: () => stopAt(slider.valueAsNumber),
  });
  const player = button("Play", () => (playing ? pause() : play()), ".player");
  const isAtEnd = () => slider.value === slider.max;
  let playing = null;

  function go(place) {
    slider.value = place;
    show(slider.valueAsNumber);
  }

  function pause() {
    clearInterval(playing);
    [playing, player.textContent] = [null, "Play"];
  }

  function play() {
    if (isAtEnd()) go(0);
    player.textContent = "Pause";
    playing = setInterval(
      () => (slider.isConnected && !isAtEnd() ? go(slider.valueAsNumber + 1) : pause()),
      PAUSE,
    );
  }

  function stopAt(place) {
    pause();
    go(place);
  }

  const step = (text, by) => button(text, () => stopAt(slider.valueAsNumber + by));
  go(0);
  return h(".row", step("Back", -1), step("Next", 1), player, slider);
}
