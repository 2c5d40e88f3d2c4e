// What each gesture does, and practice.

import { $, button, el, fill, icon, select } from "./dom.js";
import { live, onFrame, post, watch } from "./live.js";
import { POSTURES, actionName, gestureHelp, gestureName, posturePicture } from "./names.js";

const HOLDS = [0.3, 0.45, 0.7, 1, 1.5, 2]; // seconds
const GLOW_SECONDS = 1.5;

const lockNote = (text) => el("span", { className: "locked" }, text);

function controls({ name, action, choices, repeat, repeatable, locked, sends }) {
  const bind = (action, repeat) => post("bind", { gesture: name, action: action || null, repeat });
  const idle = sends.length ? "Message" : actionName(null);
  const options = [["", idle], ...choices.map((choice) => [choice, actionName(choice)])];
  const properties = { id: `bind-${name}`, disabled: locked, ariaLabel: `What ${gestureName(name)} does` };
  const onchange = (event) => bind(action, event.target.checked);
  const repeater = el("input", { id: `repeat-${name}`, type: "checkbox", checked: repeat, disabled: locked, onchange });
  return [
    select(options, action ?? "", (chosen) => bind(chosen, false), properties),
    repeatable && el("label", { className: "repeat" }, repeater, "Repeat while held"),
    locked && lockNote(["config file", ...sends].join(" · ")),
  ];
}

function forgetter({ name }) {
  const forget = () => confirm(`Forget ${gestureName(name)}?`) && post("teach/forget", { name });
  return button(icon("close"), forget, { ariaLabel: `Forget ${gestureName(name)}` });
}

function entry(gesture, picture) {
  const help = gestureHelp(gesture.name);
  const title = el("span", { className: "grow" }, gestureName(gesture.name), help && el("small", {}, help));
  const element = el("div", {}, picture, title, gesture.taught && forgetter(gesture), ...controls(gesture));
  element.dataset.gesture = gesture.name;
  return element;
}

watch(
  (state) => state.gestures,
  (gestures) => {
    const postures = gestures.filter(({ name }) => Object.hasOwn(POSTURES, name));
    const taught = gestures.filter((gesture) => gesture.taught);
    const motions = gestures.filter((gesture) => !postures.includes(gesture) && !gesture.taught);
    fill($("postures"), ...postures.map((g) => entry(g, posturePicture(g.name))));
    fill($("motions"), ...motions.map((g) => entry(g, icon(g.name))));
    fill($("taught"), ...taught.map((g) => entry(g, icon(g.taught === "stroke" ? "stroke" : "hand"))));
  },
);

watch(
  (state) => state.hold,
  ({ value, locked }) => {
    const options = [...new Set([...HOLDS, value])].sort().map((seconds) => [seconds, `${seconds} s`]);
    const change = (hold) => post("settings", { hold: Number(hold) });
    fill($("hold"), locked && lockNote("config file "), select(options, value, change, { id: "hold-for", disabled: locked }));
  },
);

watch(
  (state) => state.practice,
  (on) => ($("practice").checked = on),
);
$("practice").onchange = (event) => post("practice", { on: event.target.checked });

onFrame(() => {
  const news = live.state?.recent[0];
  const seen = news && live.now - news.t < GLOW_SECONDS && news.cause;
  for (const element of document.querySelectorAll("[data-gesture]")) {
    element.classList.toggle("seen", element.dataset.gesture === seen);
  }
});
