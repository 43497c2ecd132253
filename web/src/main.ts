/** Keeps the open puzzle, the address and the mode in step. */

import { byId, fill, segments } from "./dom.js";
import { type Link, type ModeName, MODES, parse, spell } from "./link.js";
import { explore } from "./modes/explore.js";
import { play } from "./modes/play.js";
import { solve } from "./modes/solve.js";
import { setUpPasting } from "./paste.js";
import type { Catalogue, Game, Puzzle } from "./protocol.js";
import { showSettings } from "./settings.js";
import { ask, drop, Dropped } from "./solver.js";
import { messageOf, notify, run, type Session } from "./stage.js";
import { capitalised } from "./words.js";

const SHOW: Record<ModeName, (session: Session) => Promise<void>> = { solve, play, explore };

/** Browsers refuse much longer addresses. */
const LONGEST_LINK = 60_000;

/** Safari refuses an address that changes too often, so quick taps are written as one. */
const ADDRESS_DELAY_MILLISECONDS = 350;

let catalogue: Catalogue;
let current: (Link & { game: Game }) | undefined;
let addressTimer: number | undefined;

/** What describes the game, and so all of a puzzle but its board. */
function rulesOf(puzzle: Puzzle): string {
  return JSON.stringify({ ...puzzle, board: undefined });
}

/** Says whether the puzzle fits in the address. */
function writeAddress(): boolean {
  const hash = current ? spell(current) : "";
  const fits = hash.length <= LONGEST_LINK;
  clearTimeout(addressTimer);
  history.replaceState(null, "", fits ? hash : location.pathname + location.search);
  return fits;
}

function show(link: Link, game: Game): void {
  const { puzzle, mode } = (current = { ...link, game });
  const session: Session = { puzzle, game, open: (puzzle, next = mode) => open({ puzzle, mode: next }) };
  drop();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MILLISECONDS);
  document.title = `${game.title} · douse`;
  const tabs = MODES.map((name): [ModeName, string] => [name, capitalised(name)]);
  fill(
    byId("modes"),
    segments(tabs, mode, (name) => session.open(puzzle, name)),
  );
  showSettings(session, catalogue);
  run(SHOW[mode](session));
}

/** Shows a puzzle once the core has accepted it. */
async function load(link: Link): Promise<void> {
  const game = await ask("describe", { puzzle: link.puzzle });
  const name = link.puzzle.game && game.title.split(/,? /)[0];
  show({ ...link, puzzle: { ...link.puzzle, game: name } }, game);
}

/** If the core refuses the puzzle, the one before stays. */
function open(link: Link): void {
  notify();
  if (current && rulesOf(link.puzzle) === rulesOf(current.puzzle)) return show(link, current.game);
  load(link).catch((error: unknown) => {
    if (error instanceof Dropped) return;
    resume();
    notify(messageOf(error));
  });
}

function resume(): void {
  if (current) show(current, current.game);
}

async function follow(address: string): Promise<void> {
  clearTimeout(addressTimer);
  notify();
  try {
    await load(parse(new URL(address).hash));
  } catch (error) {
    if (error instanceof Dropped) return;
    await load(current ?? parse(""));
    notify(`This link is broken. ${messageOf(error)}`);
  }
}

async function share(): Promise<void> {
  if (!writeAddress()) return notify("This puzzle is too large for a link.");
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link to this puzzle is copied.");
  } catch {
    notify("Copy the address from the browser’s bar: it holds this puzzle.");
  }
}

async function start(): Promise<void> {
  catalogue = await ask("catalogue", {});
  setUpPasting(catalogue, (puzzle) => open({ puzzle, mode: current?.mode ?? "solve" }), resume);
  byId("share").onclick = () => run(share());
  // By the time of the event, a delayed write may have replaced the address.
  window.onhashchange = ({ newURL }) => run(follow(newURL));
  await follow(location.href);
}

run(start());
