/** Solve: the user taps in a puzzle, and the board shows what to press. */

import type { Scene } from "../board.js";
import { aside, button, type Child, field, fields, heading, menu, row, segments, text } from "../dom.js";
import type { Game, Outcome, Playable, Unsolvable } from "../protocol.js";
import {
  advanced,
  afterPresses,
  boardOf,
  filled,
  hasOwnSwitches,
  isPlayable,
  pressesOf,
  switchName,
  withHoleToggled,
  withWireToggled,
} from "../rules.js";
import { deepening, drop } from "../solver.js";
import { controls, headline, panel, type Session, showBoard, showNothing, showPicture, waiting } from "../stage.js";
import { capitalised, counted, doubtOf, headlineOf } from "../words.js";

type Tool = "bulbs" | "holes" | "goal" | "wiring";

const TOOL_HELP: Record<Tool, string> = {
  bulbs: "Tap the bulbs until they match your puzzle.",
  holes: "Tap a cell to cut it out, or to put it back.",
  goal: "Tap the bulbs to draw the pattern that you want to end with.",
  wiring: "Choose a switch, then tap the bulbs that it moves.",
};

/** The core draws the marks on the board while it can, and past that gives one pattern as pixels. */
const PICTURE_KEYS = {
  solved: "Zoom in, and press where there is a blue dot. If there are none, the bright cells are the presses.",
  reduced: "Zoom in, and throw each blue switch. If no switch is drawn, the bright cells are those left lit.",
};

// These outlast an edit, which opens a new puzzle.
let tool: Tool = "bulbs";
let wiredSwitch = 0;

export function questionFor(game: Game): "solve" | "reduce" {
  return game.measure === "lit" ? "reduce" : "solve";
}

export async function solve(session: Session): Promise<void> {
  const { puzzle, game } = session;
  if (!isPlayable(game)) return solveAsPicture(session);
  const editor = new Editor({ ...session, game });
  editor.show();
  await deepening(questionFor(game), { puzzle }, (outcome) => editor.show(outcome));
}

async function solveAsPicture({ puzzle, game }: Session): Promise<void> {
  const explain = (...more: Child[]) =>
    panel(heading("A large board"), aside("It has too many cells to tap, so its answer is a picture."), ...more);
  waiting("Solving");
  showNothing();
  controls();
  explain();
  await deepening(questionFor(game), { puzzle, picture: true }, (outcome) => {
    headline(headlineOf(outcome), outcome.kind === "unsolvable" ? "bad" : "plain");
    controls(outcome.png && showPicture(outcome.png, game.title));
    const doubt = doubtOf(outcome);
    explain(text(outcome.kind === "unsolvable" ? outcome.reason : PICTURE_KEYS[outcome.kind]), doubt && aside(doubt));
  });
}

class Editor {
  private outcome?: Outcome;
  private showsRepair = false;
  private readonly board: number[];

  constructor(private readonly session: Session<Playable>) {
    this.board = boardOf(session.puzzle, session.game);
    if (!this.tools().some(([name]) => name === tool)) tool = "bulbs";
    if (wiredSwitch >= session.game.reach.length) wiredSwitch = 0;
  }

  show(outcome = this.outcome): void {
    this.outcome = outcome;
    const { puzzle, game, open } = this.session;
    if (outcome) headline(headlineOf(outcome), outcome.kind === "unsolvable" ? "bad" : "plain");
    else waiting("Solving");
    showBoard(game, this.scene());
    const plan = outcome && outcome.kind !== "unsolvable" && outcome.plan.some(Boolean) && outcome.plan;
    const fillWith = (state: number) => () =>
      open({ ...puzzle, [tool === "goal" ? "goal" : "board"]: filled(game, state) });
    controls(
      segments(this.tools(), tool, (chosen) => {
        tool = chosen;
        this.show();
      }),
      row(
        button("Clear", fillWith(0)),
        button("Fill", fillWith(game.states - 1)),
        button("Step through", !!plan && (() => this.startStepping(plan)), "primary"),
      ),
    );
    panel(heading("Solve my puzzle"), aside(TOOL_HELP[tool]), tool === "wiring" && this.switchMenu(), ...this.report());
  }

  private report(): Child[] {
    if (tool === "goal") return [text("Choose Set bulbs to see the answer on the board.")];
    if (!this.outcome) return [];
    return this.outcome.kind === "unsolvable" ? this.whyNot(this.outcome) : this.howTo(this.outcome);
  }

  private tools(): [Tool, string][] {
    const { puzzle, game } = this.session;
    const tools: [Tool, string][] = [
      ["bulbs", "Set bulbs"],
      puzzle.switches?.length ? ["wiring", "Edit wiring"] : ["holes", "Cut holes"],
    ];
    return Array.isArray(game.goal) ? [...tools, ["goal", "Draw goal"]] : tools;
  }

  private scene(): Scene {
    const { board, outcome } = this;
    const { puzzle, game, open } = this.session;
    const { goal } = game;
    if (tool === "goal" && Array.isArray(goal)) {
      return { board: goal, onBulb: (bulb) => open({ ...puzzle, goal: advanced(game, goal, [bulb]) }) };
    }
    const fault = outcome?.kind === "unsolvable" ? outcome : undefined;
    const marked = {
      board,
      plan: outcome?.kind === "unsolvable" ? undefined : outcome?.plan,
      weights: this.showsRepair ? undefined : fault?.certificate,
      repaired: this.showsRepair ? fault?.repair?.board : undefined,
    };
    if (tool === "wiring") {
      const onBulb = (bulb: number) => open(withWireToggled(puzzle, wiredSwitch, bulb));
      return { ...marked, chosen: wiredSwitch, onBulb, onSwitch: (index) => this.chooseSwitch(index) };
    }
    return {
      ...marked,
      onBulb: (bulb) => open({ ...puzzle, board: advanced(game, board, [bulb]) }),
      onSwitch: (index) => open({ ...puzzle, board: afterPresses(game, board, [index]) }),
      onCell: tool === "holes" ? (cell) => open(withHoleToggled(puzzle, game, cell)) : undefined,
    };
  }

  private chooseSwitch(index: number): void {
    wiredSwitch = index;
    this.show();
  }

  private switchMenu(): Child {
    const { game } = this.session;
    const names = game.reach.map((_, index): [string, string] => [String(index), capitalised(switchName(game, index))]);
    return fields(
      field(
        "Switch",
        menu(names, String(wiredSwitch), (index) => this.chooseSwitch(Number(index))),
      ),
    );
  }

  private howTo(outcome: Exclude<Outcome, Unsolvable>): Child[] {
    const [presses, doubt] = [pressesOf(outcome.plan).length, doubtOf(outcome)];
    const marked = hasOwnSwitches(this.session.game) ? "filled switch" : "ringed bulb";
    const repeats = outcome.plan.some((times) => times > 1) ? " A count such as ×2 says how many times." : "";
    const idle =
      outcome.kind === "reduced" ? "No presses were found that leave fewer lit." : "The board is at its goal.";
    return [text(presses > 0 ? `Press each ${marked}, in any order.${repeats}` : idle), doubt && aside(doubt)];
  }

  private whyNot({ reason, repair, proven }: Unsolvable): Child[] {
    const { puzzle, open } = this.session;
    const why = [heading("Why it cannot be solved"), text(reason)];
    if (!repair) return why;
    const toggle = () => {
      this.showsRepair = !this.showsRepair;
      this.show();
    };
    return [
      ...why,
      text(
        `Changing ${counted(repair.changes, "bulb")} makes it solvable, ${proven ? "the fewest that will do" : "the fewest found"}.`,
      ),
      row(
        button(this.showsRepair ? "Show the reason" : "Show the repair", toggle),
        button("Repair it", () => open({ ...puzzle, board: repair.board }), "primary"),
      ),
    ];
  }

  private startStepping(plan: number[]): void {
    // A better plan must not replace the one being followed.
    drop();
    this.step(plan, []);
  }

  private step(plan: number[], done: number[]): void {
    const { puzzle, game, open } = this.session;
    const left = [...plan];
    for (const pressed of done) left[pressed] -= 1;
    const [next, total] = [pressesOf(left).at(0), pressesOf(plan).length];
    const press = (index: number) => left[index] > 0 && this.step(plan, [...done, index]);
    if (next === undefined) headline(`Done in ${counted(total, "press")}`, "good");
    else headline(`${done.length + 1} of ${total}: press ${switchName(game, next)}`);
    const chosen = hasOwnSwitches(game) ? next : undefined;
    const board = afterPresses(game, this.board, done);
    showBoard(game, { board, plan: left, next, chosen, won: next === undefined, onSwitch: press });
    controls(
      row(
        button("Next", next !== undefined && (() => press(next)), "primary last"),
        button("Edit board", () => open(puzzle)),
        button("Back", done.length > 0 && (() => this.step(plan, done.slice(0, -1)))),
      ),
    );
    panel(heading("Step by step"), aside("Make each press in your game, then tap it here or choose Next."));
  }
}
