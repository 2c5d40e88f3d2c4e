// What people call the gestures and the actions.

import { el, icon, sentence } from "./dom.js";

/** Each has a picture in gestures/. */
export const POSTURES = {
  five: ["Five", "Spread all five fingers"],
  three: ["Three", "Three fingers, held apart"],
  two_side: ["Two, sideways", "An L or V, to either side"],
  two_up: ["Two, up", "An L or V, pointing up"],
};

const GESTURES = {
  circle_clockwise: ["Circle", "Clockwise"],
  circle_anticlockwise: ["Circle back", "Anticlockwise"],
  v_stroke: ["Draw a V"],
  drag_up: ["Drag up", "Hold a click"],
  drag_down: ["Drag down", "Hold a click"],
  swipe_down: ["Swipe down", "And up again"],
  letter_z: ["Letter Z"],
  ...POSTURES,
};

const ACTIONS = {
  "lamp.toggle": "Lamp on/off",
  "lamp.on": "Lamp on",
  "lamp.off": "Lamp off",
  "tv.power": "TV on/off",
  "pause.toggle": "Pause or resume",
  "pause.on": "Pause",
  "pause.off": "Resume",
};

const plain = (name) => sentence(name.replaceAll("_", " "));
const entry = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);

export const gestureName = (name) => entry(GESTURES, name)?.[0] ?? plain(name);
export const gestureHelp = (name) => entry(GESTURES, name)?.[1];

export function actionName(action) {
  if (!action) return "Nothing";
  return entry(ACTIONS, action) ?? (action.startsWith("tv.") ? plain(action.slice(3)) : sentence(action));
}

export const actionIcon = (action) => icon(action.startsWith("tv.") ? action.slice(3) : "lamp");

export const posturePicture = (name) => el("img", { src: `/static/gestures/${name}.webp`, alt: "" });
