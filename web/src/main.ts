/** Starts the page, and draws all of it from the present state whenever that, or what is known about it, changes. */

import { describeGames, startCore } from "./describe.js";
import { byId, offer, segments } from "./dom.js";
import { settleInputs } from "./inputs.js";
import { pursue } from "./inquiry.js";
import { explore } from "./modes/explore.js";
import { play } from "./modes/play.js";
import { solve } from "./modes/solve.js";
import { mention, messageOf, notify } from "./notice.js";
import { keepForOffline } from "./offline.js";
import { onPasteOrDrop, setUpPasting, type Source } from "./paste.js";
import type { Catalogue } from "./protocol.js";
import { redraw } from "./redraw.js";
import { gameFields } from "./settings/bar.js";
import { hasRarerRules, rarerRuleFields, ruleFields } from "./settings/rules.js";
import { compiled } from "./solver.js";
import { draw, type Screen } from "./stage.js";
import { addressOf } from "./state/address.js";
import { change, present, redoing, startHistory, undoing } from "./state/history.js";
import { type Mode, MODES } from "./state/link.js";
import type { State } from "./state/state.js";
import { capitalised } from "./words.js";

const SCREENS: Record<Mode, (state: State) => Screen> = { solve, play, explore };

let hadRarerRules = false;

function drawPage(state: State, catalogue: Catalogue): void {
  document.title = `${state.game.title} · douse`;
  const tabs = MODES.map((mode): [Mode, string] => [mode, capitalised(mode)]);
  const choose = (mode: Mode) =>
    change((state) => (mode === state.mode ? state : { ...state, mode, trial: undefined, dealing: undefined }));
  redraw(byId("modes"), segments(tabs, state.mode, choose));
  offer("undo", undoing());
  offer("redo", redoing());
  redraw(byId("game-fields"), ...gameFields(state, catalogue));
  redraw(byId("rule-fields"), ...ruleFields(state, catalogue));
  redraw(byId("more-rule-fields"), ...rarerRuleFields(state));
  if (hasRarerRules(state.puzzle) && !hadRarerRules) byId<HTMLDetailsElement>("more-rules").open = true;
  hadRarerRules = hasRarerRules(state.puzzle);
  draw(SCREENS[state.mode](state));
  pursue(document.querySelector("dialog[open]") !== null);
}

async function share(): Promise<void> {
  const address = addressOf(present());
  if (!address) return notify("This puzzle is too large for a link.");
  try {
    await navigator.clipboard.writeText(address);
    mention("The link to this puzzle is copied.");
  } catch {
    notify("Copy the address from the browser’s bar: it holds this puzzle.");
  }
}

/** On a phone the rules are a sheet over the page. A wider screen always shows them. */
function showRules(isShown: boolean): void {
  byId("rules").classList.toggle("open", isShown);
  byId("open-rules").ariaExpanded = String(isShown);
  byId(isShown ? "close-rules" : "open-rules").focus({ preventScroll: true });
}

function onKey(event: KeyboardEvent): void {
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Escape" && byId("rules").classList.contains("open")) showRules(false);
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
  if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  byId(key === "z" && !event.shiftKey ? "undo" : "redo").click();
}

async function start(): Promise<void> {
  // What is pasted or dropped while the solver loads must wait for it.
  let early: Source | undefined;
  onPasteOrDrop((source) => (early = source));
  await startCore(await compiled);
  keepForOffline();
  const catalogue = describeGames();
  const read = setUpPasting(catalogue);
  offer("share", () => void share());
  offer("open-rules", () => showRules(!byId("rules").classList.contains("open")));
  byId("close-rules").onclick = () => showRules(false);
  document.onkeydown = onKey;
  startHistory((state, isTyped) => {
    if (!isTyped) settleInputs();
    drawPage(state, catalogue);
  });
  onPasteOrDrop(read);
  if (early) read(early);
}

start().catch((error: unknown) => {
  byId("headline").textContent = "The solver could not be loaded";
  byId("instruction").textContent = "It needs a connection the first time, and a browser with WebAssembly SIMD.";
  notify(messageOf(error));
});
