/** The parts of the page that the modes draw on, and the notice that reports a failure. */

import { Board, type Scene } from "./board.js";
import { byId, type Child, fill } from "./dom.js";
import type { ModeName } from "./link.js";
import { viewer } from "./picture.js";
import type { Game, Playable, Puzzle } from "./protocol.js";
import { Cancelled, Dropped } from "./solver.js";
import { sentence } from "./words.js";

/** The puzzle that is open. */
export interface Session<Kind extends Game = Game> {
  puzzle: Puzzle;
  game: Kind;
  /** Opens another puzzle, in this mode unless another is named. */
  open: (puzzle: Puzzle, mode?: ModeName) => void;
}

const WAITING = "…";

let board: Board | undefined;

// A board that is cut off between two columns would pass for a whole one, and phones show no scroll bar.
const sizes = new ResizeObserver(() => {
  byId("overflow").hidden = !board?.root.isConnected || board.root.offsetWidth <= byId("view").clientWidth;
});

export function headline(words: string, tone: "good" | "bad" | "plain" = "plain"): void {
  const line = byId("headline");
  if (line.textContent !== words) line.textContent = words;
  line.dataset.tone = tone;
}

/** A headline that stands until an answer, or a failure, replaces it. */
export function waiting(words: string): void {
  headline(words + WAITING);
}

export function controls(...children: Child[]): void {
  fill(byId("controls"), ...children);
}

export function panel(...children: Child[]): void {
  fill(byId("panel"), ...children);
}

export function showBoard(game: Playable, scene: Scene): void {
  const focused = board?.focused ?? -1;
  if (board?.game !== game) board = new Board(game);
  board.show(scene);
  if (!board.root.isConnected) {
    byId("view").replaceChildren(board.root);
    board.focus(focused);
    sizes.disconnect();
    for (const target of [byId("view"), board.root]) sizes.observe(target);
  }
  board.revealNext();
}

export function showNothing(): void {
  byId("view").replaceChildren();
}

/** Gives the picture's controls. */
export function showPicture(png: Blob, name: string): HTMLElement {
  const { frame, controls } = viewer(png, name);
  byId("view").replaceChildren(frame);
  return controls;
}

export function notify(message?: string): void {
  byId("notice").hidden = !message;
  byId("notice-text").textContent = message ?? "";
}

export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** Lets a task run on, and tells the user if it fails. */
export function run(task: Promise<unknown>): void {
  task.catch((error: unknown) => {
    if (error instanceof Dropped) return;
    const isCancelled = error instanceof Cancelled;
    if (byId("headline").textContent.endsWith(WAITING)) headline(isCancelled ? "Search cancelled" : "No answer");
    if (!isCancelled) notify(messageOf(error));
  });
}

byId("dismiss").onclick = () => notify();
