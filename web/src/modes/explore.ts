/** Explore: the quiet patterns, every shortest plan, a worst board, and the solution of a large square. */

import {
  aside,
  button,
  type Child,
  element,
  field,
  fields,
  heading,
  numberInput,
  row,
  segments,
  text,
} from "../dom.js";
import type { Playable } from "../protocol.js";
import { boardOf, filled, isPlayable, pressesOf } from "../rules.js";
import { ask, deepening, drop, LONG_SECONDS } from "../solver.js";
import {
  controls,
  headline,
  panel,
  run,
  type Session,
  showBoard,
  showNothing,
  showPicture,
  waiting,
} from "../stage.js";
import { thumbnail } from "../thumbnail.js";
import { counted } from "../words.js";

type Topic = "quiet" | "shortest" | "worst" | "square";

const TOPICS: [Topic, string][] = [
  ["quiet", "Quiet"],
  ["shortest", "Shortest"],
  ["worst", "Worst"],
  ["square", "Large"],
];

const ABOUT: Record<Topic, [string, string]> = {
  quiet: ["Quiet patterns", "These presses change nothing. Adding one to a solution gives another solution."],
  shortest: ["Every shortest plan", "All the ways to solve the board under Solve in the fewest presses."],
  worst: ["A worst board", "The hardest board that this game has."],
  square: ["A large square", "The presses that clear a fully lit square of plain Lights Out. Each bright cell is one."],
};

const MOST_PLANS = 2000;
const THUMBNAILS = 12;

let topic: Topic = "quiet";
let side = 2000;

function explain(session: Session, ...more: Child[]): void {
  const choose = (chosen: Topic) => {
    topic = chosen;
    run(explore(session));
  };
  panel(segments(TOPICS, topic, choose), heading(ABOUT[topic][0]), aside(ABOUT[topic][1]), ...more);
}

export async function explore(session: Session): Promise<void> {
  const { game } = session;
  drop();
  waiting("Searching");
  controls();
  explain(session);
  if (topic === "square") return largeSquare(session);
  if (!isPlayable(game)) {
    showNothing();
    return headline("This game is too large to explore");
  }
  showBoard(game, { board: topic === "shortest" ? boardOf(session.puzzle, game) : filled(game, 0) });
  await { quiet, shortest, worst }[topic]({ ...session, game });
}

/** Shows one of several plans on the board, with small drawings of those around it. */
function browse(session: Session<Playable>, board: number[], plans: number[][], note: Child, shown = 0): void {
  const go = (index: number) =>
    index >= 0 && index < plans.length && (() => browse(session, board, plans, note, index));
  const first = shown - (shown % THUMBNAILS);
  const small = (plan: number[], offset: number) => {
    const name = `Number ${first + offset + 1}`;
    const properties = { name, ariaLabel: name, ariaPressed: String(first + offset === shown) };
    return element(
      "button",
      { ...properties, onclick: go(first + offset) || null },
      thumbnail(session.game, plan, "switches"),
    );
  };
  showBoard(session.game, { board, plan: plans.at(shown) });
  if (plans.length === 0) return explain(session, note);
  controls(
    row(button("Previous", go(shown - 1)), aside(`${shown + 1} of ${plans.length}`), button("Next", go(shown + 1))),
  );
  explain(
    session,
    note,
    element("div", { className: "gallery" }, ...plans.slice(first, first + THUMBNAILS).map(small)),
  );
}

async function quiet(session: Session<Playable>): Promise<void> {
  const { patterns, count, plans } = await ask("quiet", {
    puzzle: session.puzzle,
    limit: MOST_PLANS,
    seconds: LONG_SECONDS,
  });
  headline(count === 0 ? "No quiet patterns" : `${counted(count, "basic quiet pattern")}`);
  const note =
    count === 0
      ? "Every solvable board of this game has just one solution."
      : `All others are sums of these. With the empty one there are ${plans}.`;
  browse(session, filled(session.game, 0), patterns, text(note));
}

async function shortest(session: Session<Playable>): Promise<void> {
  const { puzzle, game } = session;
  await deepening("shortest", { puzzle, limit: MOST_PLANS + 1 }, ({ plans, proven }) => {
    const [isCut, shown] = [plans.length > MOST_PLANS, plans.slice(0, MOST_PLANS)];
    if (plans.length === 0) return proven ? headline("This board has no solution", "bad") : headline("None found yet");
    const amount = `${isCut ? "Over " : proven ? "" : "At least "}${counted(shown.length, "plan")}`;
    headline(`${amount} of ${counted(pressesOf(plans[0]).length, "press")}`);
    const note = isCut ? `The first ${MOST_PLANS} are here.` : !proven && "The search has not finished.";
    browse(session, boardOf(puzzle, game), shown, note && text(note));
  });
}

async function worst(session: Session<Playable>): Promise<void> {
  const { puzzle, game, open } = session;
  await deepening("worst", { puzzle }, ({ board, value, bound, proven }) => {
    headline(game.measure === "lit" ? `This board keeps ${value} lit` : `This board needs ${counted(value, "press")}`);
    showBoard(game, { board });
    const take = (mode: "play" | "solve") => () => open({ ...puzzle, board }, mode);
    controls(
      row(button("Solve it", take("solve")), game.measure === "presses" && button("Play it", take("play"), "primary")),
    );
    explain(
      session,
      text(proven ? "It is proven that none is worse." : `It is the worst found. None is worse than ${bound}.`),
    );
  });
}

async function largeSquare(session: Session): Promise<void> {
  const resize = (chosen: number) => {
    side = chosen;
    run(explore(session));
  };
  showNothing();
  explain(session, fields(field("Side", numberInput(side, [1, 5000], resize), "wide")));
  const name = `${side}x${side}`;
  const answer = await ask("solve", { puzzle: { game: name }, any: true, picture: true });
  if (answer.kind === "solved") headline(`${side} × ${side} in ${counted(answer.presses, "press")}`);
  controls(answer.png && showPicture(answer.png, `${name} all lit`));
}
