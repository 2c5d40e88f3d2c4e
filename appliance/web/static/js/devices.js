// Testing the lamp, and finding, learning or importing the TV.

import { $, button, buttons, el, fill, select, sentence, toast } from "./dom.js";
import { act, live, post, watch } from "./live.js";
import { actionIcon, actionName } from "./names.js";

const SPELLINGS = { lg: "LG", tcl: "TCL", "tcl-roku": "TCL Roku", "philips-rc5": "Philips (older)" };
const SOURCES = { own: "Your own code", brand: "Built in" };

const brandName = (brand) => SPELLINGS[brand] ?? sentence(brand);
const keyName = (key) => actionName(`tv.${key}`);

watch(
  (state) => state.lamp,
  (on) => ($("lamp").checked = on),
);
$("lamp").onchange = (event) => act(event.target.checked ? "lamp.on" : "lamp.off");

function step(element, text, ...choices) {
  element.hidden = !text;
  fill(element, text && el("p", { role: "status" }, text), buttons(...choices));
  element.scrollIntoView({ block: "nearest" });
}

const finder = (...content) => step($("tv-finder"), ...content);
const stopFinding = () => button("Stop", () => finder());

function beginFinding() {
  const text = "Switch the TV on with its own remote, and point Beckon at it. Each try turns the volume down a step.";
  finder(text, button("Start", () => tryBrands(0), { className: "primary" }), stopFinding());
}

async function tryBrands(index) {
  const groups = live.state.tv.brands;
  if (index === groups.length) {
    return finder("No brand worked. Check the infrared LED, or learn each key below.", stopFinding());
  }
  const [brand] = groups[index];
  finder("Sending…");
  if (!(await post("tv/try", { brand }))) return finder();
  finder(
    `${groups[index].map(brandName).join(" or ")} (${index + 1} of ${groups.length}). Did the TV react?`,
    button("Yes", async () => (await post("tv/choose", { brand })) && finder(), { className: "primary" }),
    button("No", () => tryBrands(index + 1)),
    button("Again", () => tryBrands(index)),
    stopFinding(),
  );
}

async function take(path, body) {
  const keys = (await post(path, body))?.keys ?? [];
  if (keys.length) toast(`Saved ${keys.map(keyName).join(", ")}.`);
}

function keyRow(key, tv) {
  const source = tv?.keys[key];
  const action = `tv.${key}`;
  const named = (verb, onclick, disabled) => button(verb, onclick, { id: `${verb}-${key}`, ariaLabel: `${verb} ${keyName(key)}`, disabled });
  const title = el("span", { className: "grow" }, keyName(key), tv && el("small", {}, SOURCES[source] ?? "No code"));
  const teacher = () =>
    source === "own"
      ? named("Forget", () => confirm(`Forget your code for ${keyName(key)}?`) && post("tv/forget", { key }))
      : named("Learn", () => take("tv/learn", { key }), Boolean(tv.learning));
  return el("div", {}, actionIcon(action), title, tv && teacher(), named("Test", () => act(action), tv && !source));
}

function summary(tv) {
  if (!tv) return "This TV is simulated, so it needs no codes. A real one is found or learned here.";
  if (tv.problem) return sentence(tv.problem);
  if (Object.values(tv.keys).some(Boolean)) return "Test a key. If the TV ignores it, learn it from the TV's remote.";
  return "No TV is chosen yet. Pick its brand, or let Beckon find it.";
}

function choosers({ brand, brands, locked }) {
  const options = [["", "No brand"], ...brands.flat().sort().map((name) => [name, brandName(name)])];
  const choose = (brand) => post("tv/choose", { brand });
  return [
    select(options, brand ?? "", choose, { id: "brand", ariaLabel: "The TV's brand", disabled: locked }),
    locked
      ? el("span", { className: "locked" }, "config file")
      : button("Find my TV", beginFinding, { className: brand ? "" : "primary" }),
  ];
}

watch(
  (state) => [state.tv, state.tv_keys],
  ([tv, keys]) => {
    $("tv-summary").textContent = summary(tv);
    fill($("tv-choice"), ...(tv ? choosers(tv) : []));
    fill($("tv-keys"), ...keys.map((key) => keyRow(key, tv)));
    $("tv-import").hidden = !tv;
    const { key, heard } = tv?.learning ?? {};
    const text = key && (heard ? "Heard it. Once more." : `Point the TV's remote at Beckon, and tap ${keyName(key)}.`);
    step($("tv-learning"), text, button("Cancel", () => post("tv/stop")));
  },
);

$("import").onclick = () => $("import-file").click();
$("import-file").onchange = async ({ target }) => {
  if (target.files.length) await take("tv/import", target.files[0]);
  target.value = "";
};
