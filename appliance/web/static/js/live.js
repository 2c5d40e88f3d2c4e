// The page's one link to the appliance: its state, what it sees, and requests to change it.

import { request } from "./api.js";
import { toast } from "./dom.js";

const RETRY_MS = 1500;
const SILENCE_MS = 6000;

/** `wanted` is what the next message should bring. `now` is the appliance's clock, in seconds. */
export const live = { state: null, now: 0, wanted: { picture: false, remote: false } };

const watchers = [];
const viewers = [];
let clockOffset = -Infinity; // the appliance's clock less ours, by the message that came fastest

/** Call `render` with a part of the state, whenever that part changes. */
export const watch = (pick, render) => watchers.push({ pick, render });

/** Call `view(sight, picture)` for each frame. Either may be null. */
export const onFrame = (view) => viewers.push(view);

/** The answer, or null after showing why there is none. */
export async function post(path, body = {}) {
  try {
    return await request(path, body);
  } catch (error) {
    toast(error.message);
    for (const watcher of watchers) watcher.shown = undefined; // a control may show what was refused
    if (live.state) show(live.state);
    return null;
  }
}

/** Ask for an action. It carries its time, so that a tap that is held up is dropped and not done late. */
export const act = (action) => post("act", { action, at: Date.now() / 1000 + clockOffset });

function show(state) {
  live.state = state;
  for (const watcher of watchers) {
    const part = watcher.pick(state);
    const text = JSON.stringify(part ?? null);
    if (text !== watcher.shown) watcher.render(part);
    watcher.shown = text;
  }
}

export function connect() {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live`);
  let sight, silence;

  // A hidden page gets no animation frame, so it stops asking and costs the appliance nothing.
  const ask = () =>
    requestAnimationFrame(() => {
      if (socket.readyState !== WebSocket.OPEN) return;
      socket.send(JSON.stringify(live.wanted));
      silence = setTimeout(lose, SILENCE_MS);
    });

  function finish(picture) {
    clearTimeout(silence);
    ask();
    for (const view of viewers) view(sight, picture);
    picture?.close();
  }

  function lose() {
    clearTimeout(silence);
    socket.onclose = socket.onmessage = null;
    socket.close();
    if (live.state) show({ ...live.state, offline: true });
    for (const view of viewers) view(null, null);
    request("state").catch(() => {}); // goes to the login if that was the cause
    setTimeout(connect, RETRY_MS);
  }

  socket.onopen = () => {
    clockOffset = -Infinity; // the appliance may have restarted
    ask();
  };
  socket.onclose = lose;
  socket.onmessage = async ({ data }) => {
    if (data instanceof Blob) return finish(await createImageBitmap(data));
    const message = JSON.parse(data);
    [live.now, sight] = [message.now, message.sight];
    clockOffset = Math.max(clockOffset, live.now - Date.now() / 1000);
    if (message.state) show(message.state);
    if (!message.picture) finish(null);
  };
}
