// The on-screen remote. A tap is sent from here; the pointer's click is acted on by the server.

import { $, button, fill, place, say } from "./dom.js";
import { act, live, onFrame, watch } from "./live.js";
import { actionIcon, actionName } from "./names.js";

let keys = [];

watch(
  (state) => state.remote,
  (layout) => {
    keys = layout.map((key) => {
      const element = place(button(actionName(key.action), () => act(key.action)), key);
      element.prepend(actionIcon(key.action));
      return [key.action, element];
    });
    fill($("keys"), ...keys.map(([, element]) => element));
  },
);

onFrame((sight) => {
  const pointer = sight?.pointer;
  $("cursor").hidden = !pointer;
  if (pointer) Object.assign($("cursor").style, { left: `${100 * pointer.x}%`, top: `${100 * pointer.y}%` });
  for (const [action, element] of keys) {
    const aimed = pointer?.key === action;
    element.classList.toggle("aimed", aimed);
    element.classList.toggle("pressed", aimed && pointer.pressed);
  }
  const help = pointer
    ? "You have the pointer. To click, open your thumb for a moment. Drop your hand to let go."
    : "Hold up one finger, steady, to take the pointer. Or tap a key.";
  say($("pointer-help"), help);
});

// A key that nobody can see must not be clicked.
new IntersectionObserver((entries) => (live.wanted.remote = entries.at(-1).intersectionRatio >= 0.5), {
  threshold: 0.5,
}).observe($("pad"));

$("fullscreen").hidden = !document.fullscreenEnabled;
$("fullscreen").onclick = () => $("pad").requestFullscreen();
