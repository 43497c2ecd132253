/** Play: the user solves a board, and is scored against the best that can be done. */

import { aside, button, element, field, fields, heading, row, text } from "../dom.js";
import type { Layout, Outcome, Playable } from "../protocol.js";
import { afterPresses, awayFromGoal, boardOf, hasOwnSwitches, isPlayable, pressesOf, switchName } from "../rules.js";
import { ask, deepening, Dropped, LONG_SECONDS, QUICK_SECONDS } from "../solver.js";
import { controls, headline, panel, run, type Session, showBoard, showNothing, waiting } from "../stage.js";
import { thumbnail } from "../thumbnail.js";
import { counted } from "../words.js";
import { questionFor } from "./solve.js";

/** The presses that a new board needs at first, where the game is hard enough. */
const USUAL_DIFFICULTY = 6;

/** Tries at scrambling a board so that it is not at its best already. */
const MOST_SCRAMBLES = 20;

const HOW_TO_PLAY: Partial<Record<Layout["form"], string>> = {
  array: "Each numbered switch moves its whole row or column.",
  geometry: "Each numbered switch moves the points of one line. Tap two points to see the line through them.",
};

interface Difficulty {
  presses: number;
  most: number;
}

const difficulties = new WeakMap<Playable, Difficulty>();

export async function play(session: Session): Promise<void> {
  const { puzzle, game } = session;
  if (!isPlayable(game)) {
    headline("This game is too large to play");
    showNothing();
    controls();
    return panel(text("Choose a smaller size, or see its answer under Solve."));
  }
  const round = new Round({ ...session, game });
  round.show();
  if (!difficulties.has(game)) difficulties.set(game, await firstDifficulty({ ...session, game }));
  round.show();
  await (puzzle.board && awayFromGoal(game, puzzle.board) > 0 ? round.findBest() : round.deal());
}

async function firstDifficulty({ puzzle, game }: Session<Playable>): Promise<Difficulty> {
  const search = () =>
    ask("worst", { puzzle, seconds: QUICK_SECONDS }).catch((error: unknown) => {
      // The slider can do without its true end.
      if (error instanceof Dropped) throw error;
    });
  const worst = game.measure === "presses" ? await search() : undefined;
  const most = Math.max(1, worst?.value ?? game.reach.length >> 1);
  return { presses: Math.min(USUAL_DIFFICULTY, Math.ceil(most / 2)), most };
}

function randomBelow(limit: number): number {
  return Math.floor(Math.random() * limit);
}

/** A random board at its best, with some switches then thrown. */
async function scrambled({ puzzle, game }: Session<Playable>, presses: number): Promise<number[]> {
  const random = Array.from({ length: game.bulbs }, () => randomBelow(game.states));
  const { plan, lit } = await ask("reduce", { puzzle: { ...puzzle, board: random }, seconds: QUICK_SECONDS });
  const best = afterPresses(game, random, pressesOf(plan));
  for (let tries = 0; tries < MOST_SCRAMBLES; tries++) {
    const unthrown = [...game.reach.keys()];
    const thrown = Array.from({ length: presses }, () => unthrown.splice(randomBelow(unthrown.length), 1)).flat();
    const board = afterPresses(game, best, thrown);
    if (awayFromGoal(game, board) > lit) return board;
  }
  return random;
}

function score(value: number | string, label: string): HTMLElement {
  return text(element("b", {}, String(value)), label);
}

class Round {
  private readonly presses: number[] = [];
  private best?: Outcome;
  private hinted?: number;
  private hints = 0;
  /** In a plane: the line that is highlighted, and the points that were tapped to choose it. */
  private line?: number;
  private points: number[] = [];

  constructor(private readonly session: Session<Playable>) {}

  private get board(): number[] {
    const { puzzle, game } = this.session;
    return afterPresses(game, boardOf(puzzle, game), this.presses);
  }

  async deal(): Promise<void> {
    const { puzzle, game, open } = this.session;
    const presses = difficulties.get(game)?.presses ?? 1;
    waiting("Making a board");
    const request = { puzzle, presses, seed: randomBelow(2 ** 32), seconds: LONG_SECONDS };
    const board =
      game.measure === "lit" ? await scrambled(this.session, presses) : (await ask("generate", request)).board;
    if (awayFromGoal(game, board) === 0) throw new Error("this game has no board to play");
    open({ ...puzzle, board });
  }

  async findBest(): Promise<void> {
    const { puzzle, game } = this.session;
    await deepening(questionFor(game), { puzzle }, (outcome) => {
      this.best = outcome;
      this.show();
    });
  }

  private async hint(): Promise<void> {
    const { puzzle, game } = this.session;
    const board = this.board;
    const outcome = await ask(questionFor(game), { puzzle: { ...puzzle, board }, seconds: QUICK_SECONDS });
    if (outcome.kind === "unsolvable" || board.join() !== this.board.join()) return;
    this.hinted = this.line = pressesOf(outcome.plan).at(0);
    this.hints += 1;
    this.show();
  }

  /** Keeps the first `kept` presses, and then makes one more if it is given. */
  private move(kept: number, pressed?: number): void {
    this.presses.splice(kept, Infinity, ...(pressed === undefined ? [] : [pressed]));
    [this.hinted, this.line, this.points] = [undefined, pressed, []];
    this.show();
  }

  /** Two points lie on one line. */
  private pickPoint(point: number): void {
    this.points = this.points.length === 1 && this.points[0] !== point ? [this.points[0], point] : [point];
    const line = this.session.game.reach.findIndex((reached) => this.points.every((point) => reached.includes(point)));
    this.line = this.points.length === 2 && line >= 0 ? line : undefined;
    this.show();
  }

  show(): void {
    const { game } = this.session;
    const { board, best, line } = this;
    const [made, away, isPlane] = [this.presses.length, awayFromGoal(game, board), game.layout.form === "geometry"];
    const won = best?.kind === "reduced" ? away <= best.lit : away === 0 && made > 0;
    const press = (index: number) => this.move(made, index);
    this.announce(won, away);
    showBoard(game, {
      board,
      won,
      next: this.hinted,
      chosen: isPlane && !won ? line : undefined,
      picked: this.points,
      onSwitch: won ? undefined : press,
      onBulb: isPlane && !won ? (point) => this.pickPoint(point) : undefined,
    });
    const canHint = !won && best !== undefined && best.kind !== "unsolvable";
    const isLinePicked = !won && line !== undefined && this.points.length === 2;
    controls(
      element("div", { className: "scores" }, ...this.scores(away)),
      row(
        button("Undo", made > 0 && (() => this.move(made - 1))),
        button("Restart", made > 0 && (() => this.move(0))),
        won
          ? button("Play again", () => run(this.deal()), "primary")
          : isLinePicked
            ? button("Throw", () => press(line), "primary")
            : button("Hint", canHint && (() => run(this.hint()))),
      ),
    );
    this.showPanel();
  }

  private scores(away: number): HTMLElement[] {
    const { best, presses } = this;
    const made = score(presses.length, presses.length === 1 ? "press" : "presses");
    if (this.session.game.measure === "lit") {
      const least = score(
        best?.kind === "reduced" ? best.lit : "–",
        best?.proven === false ? "best known" : "best possible",
      );
      return [score(away, this.session.game.goal === "off" ? "lit" : "to go"), least, made];
    }
    const label = best?.kind === "solved" && !best.proven ? "fewest known" : "fewest possible";
    return [made, score(best?.kind === "solved" ? best.presses : "–", label)];
  }

  private announce(won: boolean, away: number): void {
    const { best, hinted, line } = this;
    const { game } = this.session;
    if (best?.kind === "unsolvable") return headline("This board has no solution", "bad");
    if (hinted !== undefined) return headline(`Hint: press ${switchName(game, hinted)}`);
    if (won && best?.kind === "reduced") {
      return headline(`You win: ${away} lit is the best ${best.proven ? "possible" : "known"}`, "good");
    }
    if (won) {
      const isPerfect = best?.kind === "solved" && best.proven && best.presses === this.presses.length;
      return headline(
        `${isPerfect ? "Perfect! Solved" : "Solved"} in ${counted(this.presses.length, "press")}`,
        "good",
      );
    }
    if (line !== undefined && this.points.length === 2) return headline(`These points lie on line ${line + 1}`);
    if (Array.isArray(game.goal)) return headline(`Match the goal: ${counted(away, "bulb")} to go`);
    const aims = { off: "Turn every light off", on: "Turn every light fully on", same: "Make all the lights alike" };
    headline(game.measure === "lit" && game.goal === "off" ? "Leave as few lit as you can" : aims[game.goal]);
  }

  private showPanel(): void {
    const { game } = this.session;
    const usual = hasOwnSwitches(game)
      ? "Each numbered switch moves the bulbs that it is wired to."
      : "Tap a bulb to press it. That moves others too.";
    const difficulty = difficulties.get(game);
    panel(
      heading("Play"),
      aside(HOW_TO_PLAY[game.layout.form] ?? usual),
      Array.isArray(game.goal) && row(text("The goal"), thumbnail(game, game.goal, "cells")),
      difficulty && fields(slider(game, difficulty)),
      row(button("New board", difficulty !== undefined && (() => run(this.deal())), "primary")),
      this.hints > 0 && aside(`${counted(this.hints, "hint")} taken.`),
    );
  }
}

function slider(game: Playable, difficulty: Difficulty): HTMLElement {
  const input = element("input", {
    type: "range",
    min: "1",
    max: String(difficulty.most),
    value: String(difficulty.presses),
  });
  const labelled = field("Difficulty", input, "wide");
  const relabel = () => {
    difficulty.presses = Number(input.value);
    const amount = counted(difficulty.presses, "press");
    labelled.children[0].textContent = `Difficulty: ${game.measure === "lit" ? `scrambled by ${amount}` : amount}`;
  };
  input.oninput = relabel;
  relabel();
  return labelled;
}
