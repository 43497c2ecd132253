/** Draws a game from the core's layout, with a button for each bulb and switch. */

import { element } from "./dom.js";
import type { Place, Playable, Point } from "./protocol.js";
import { cellsOfBulbs, hasOwnSwitches } from "./rules.js";
import { capitalised, counted } from "./words.js";

/** What a board shows, and what taps on it do. */
export interface Scene {
  board: number[];
  /** Presses for each switch. */
  plan?: number[];
  /** The switch to press now. */
  next?: number;
  /** A certificate's weight for each bulb. */
  weights?: number[];
  /** A board whose differences from this one are marked. */
  repaired?: number[];
  /** The switch whose reach is highlighted. */
  chosen?: number;
  /** Bulbs that are highlighted while no switch is. */
  picked?: number[];
  won?: boolean;
  onBulb?: (bulb: number) => void;
  /** It serves the bulbs too, where they carry the switches and there is no `onBulb`. */
  onSwitch?: (index: number) => void;
  /** It makes the holes tappable too. */
  onCell?: (cell: number) => void;
}

interface Mark {
  kind: "press" | "weight" | "change";
  badge: string;
  words: string;
}

const SVG = "http://www.w3.org/2000/svg";
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function setVariables(target: HTMLElement, variables: Record<string, number>): void {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, String(value));
}

function polyline(points: Point[]): SVGElement {
  const line = document.createElementNS(SVG, "polyline");
  line.setAttribute("points", points.join(" "));
  return line;
}

/** The button of a cell or a switch. */
class Key {
  private readonly glyph = element("span", { className: "glyph" });
  private readonly badge = element("span", { className: "badge" });
  readonly button = element("button", { type: "button", tabIndex: -1 }, element("span", { className: "face" }));

  constructor(
    readonly place: Place,
    width: number,
  ) {
    this.button.append(this.glyph, this.badge);
    setVariables(this.button, { x: place.at[0], y: place.at[1], width });
  }

  show(classes: (string | false)[], glyph: string, words: (string | false)[], action?: () => void, mark?: Mark): void {
    this.button.className = classes.filter(Boolean).join(" ");
    this.button.ariaLabel = [capitalised(this.place.name), ...words, mark?.words].filter(Boolean).join(", ");
    this.button.ariaDisabled = String(!action);
    this.button.onclick = action ?? null;
    if (mark) this.button.dataset.mark = mark.kind;
    else delete this.button.dataset.mark;
    this.glyph.textContent = glyph;
    this.badge.textContent = mark?.badge ?? "";
  }
}

export class Board {
  readonly root = element("div", { role: "group" });
  private readonly cells: Key[];
  private readonly switches: Key[];
  private readonly bulbs: Key[];
  private readonly wires: SVGElement[];
  /** Joins the points of the chosen line, in a space that is too large to have all its lines drawn. */
  private readonly trace = polyline([]);
  private scene: Scene = { board: [] };
  private pointedAt?: number;

  constructor(readonly game: Playable) {
    const { size, cells, switches, switch_width, wires } = game.layout;
    this.cells = cells.map((place) => new Key(place, 1));
    this.switches = switches.map((place) => new Key(place, switch_width));
    this.bulbs = cellsOfBulbs(game).map((cell) => this.cells[cell]);
    this.wires = wires.map((wire) => polyline(wire.points));
    const backdrop = document.createElementNS(SVG, "svg");
    backdrop.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    backdrop.ariaHidden = "true";
    backdrop.append(...this.wires, this.trace);
    this.trace.classList.add("chosen");
    this.root.append(backdrop, ...this.keys.map((key) => key.button));
    this.root.ariaLabel = `${game.title}. The arrow keys move between its buttons.`;
    setVariables(this.root, { across: size[0], down: size[1] });
    this.bulbs[0].button.tabIndex = 0;
    this.listen();
  }

  private get keys(): Key[] {
    return [...this.cells, ...this.switches];
  }

  /** The place of the focused button among all the buttons, or -1. */
  get focused(): number {
    return this.keys.findIndex((key) => key.button === document.activeElement);
  }

  focus(index: number): void {
    this.keys[index]?.button.focus({ preventScroll: true });
  }

  /** Scrolls a wide board sideways to the switch to press now. The page stays put, so Next stays under the finger. */
  revealNext(): void {
    const [frame, next] = [this.root.parentElement, this.root.querySelector(".next")?.getBoundingClientRect()];
    if (!frame || !next) return;
    const { left, right } = frame.getBoundingClientRect();
    if (next.left < left || next.right > right) frame.scrollLeft += (next.left + next.right - left - right) / 2;
  }

  show(scene: Scene): void {
    this.scene = scene;
    const { game } = this;
    const look = [game.layout.outline, game.states === 2 && "binary", scene.onCell && "cutting", scene.won && "won"];
    this.root.className = ["board", ...look].filter(Boolean).join(" ");
    const chosen = this.pointedAt ?? scene.chosen;
    const reached = chosen === undefined ? (scene.picked ?? []) : game.reach[chosen];
    const highlighted = new Set(reached);
    for (const [bulb, cell] of cellsOfBulbs(game).entries()) this.showBulb(bulb, cell, highlighted.has(bulb));
    for (const hole of game.holes) this.cells[hole].show(["hole"], "", ["a hole"], scene.onCell?.bind(null, hole));
    for (const [index, key] of this.switches.entries()) {
      const [isNext, isChosen] = [index === scene.next, index === chosen];
      const words = [isNext && "next", index === scene.chosen && "chosen"];
      const [number, action] = [key.place.name.replace(/\D/g, ""), scene.onSwitch?.bind(null, index)];
      key.show(["switch", isNext && "next", isChosen && "chosen"], number, words, action, this.pressMark(index));
    }
    for (const [index, { switch: owner }] of game.layout.wires.entries()) {
      this.wires[index].classList.toggle("chosen", owner === chosen);
      this.wires[index].classList.toggle("marked", owner !== null && chosen === undefined && !!scene.plan?.[owner]);
    }
    const isTraced = game.layout.form === "geometry" && this.wires.length === 0;
    const points = isTraced ? reached.toSorted((a, b) => a - b).map((bulb) => this.bulbs[bulb].place.at) : [];
    this.trace.setAttribute("points", points.join(" "));
    if (!scene.onCell && game.holes.some((hole) => this.cells[hole].button.tabIndex === 0))
      this.makeTabStop(this.bulbs[0]);
  }

  private showBulb(bulb: number, cell: number, isReached: boolean): void {
    const { scene, game } = this;
    const [state, key, carriesSwitch] = [scene.board[bulb], this.bulbs[bulb], !hasOwnSwitches(game)];
    const isNext = carriesSwitch && bulb === scene.next;
    const onBulb = scene.onBulb ?? (carriesSwitch ? scene.onSwitch : undefined);
    const words = game.states > 2 ? `state ${state}` : state ? "lit" : "off";
    setVariables(key.button, { level: game.states > 2 ? (state - 1) / (game.states - 2) : 1 });
    key.show(
      ["bulb", state > 0 && "lit", isNext && "next", isReached && "reached"],
      game.states > 2 ? String(state) : "",
      [words, isReached && "highlighted", isNext && "next"],
      scene.onCell?.bind(null, cell) ?? onBulb?.bind(null, bulb),
      this.faultMark(bulb) ?? (carriesSwitch ? this.pressMark(bulb) : undefined),
    );
  }

  private pressMark(index: number): Mark | undefined {
    const times = this.scene.plan?.[index] ?? Number(index === this.scene.next);
    if (times === 0) return undefined;
    return {
      kind: "press",
      badge: times > 1 ? `×${times}` : "",
      words: `press ${times > 1 ? counted(times, "time") : "once"}`,
    };
  }

  private faultMark(bulb: number): Mark | undefined {
    const { board, weights, repaired } = this.scene;
    const hasNumbers = this.game.states > 2;
    if (repaired && repaired[bulb] !== board[bulb]) {
      return { kind: "change", badge: hasNumbers ? `→${repaired[bulb]}` : "", words: `change to ${repaired[bulb]}` };
    }
    if (!weights?.[bulb]) return undefined;
    return {
      kind: "weight",
      badge: hasNumbers ? `×${weights[bulb]}` : "",
      words: hasNumbers ? `weight ${weights[bulb]}` : "marked",
    };
  }

  /** The board is one stop for the Tab key. */
  private makeTabStop(stop: Key): void {
    for (const key of this.keys) key.button.tabIndex = key === stop ? 0 : -1;
  }

  private listen(): void {
    for (const key of this.keys) {
      key.button.addEventListener("focus", () => this.makeTabStop(key));
      key.button.onkeydown = (event) => {
        const direction = ARROWS[event.key];
        if (!direction || event.altKey || event.metaKey) return;
        event.preventDefault();
        this.neighbour(key, direction)?.button.focus();
      };
    }
    const pointAt = (index?: number) => {
      if (index === this.pointedAt) return;
      this.pointedAt = index;
      this.show(this.scene);
    };
    for (const [index, { button }] of this.switches.entries()) {
      button.onpointerenter = (event) => pointAt(event.pointerType === "mouse" ? index : undefined);
      button.onfocus = () => button.matches(":focus-visible") && pointAt(index);
      button.onpointerleave = button.onblur = () => pointAt(undefined);
    }
  }

  /** The nearest button in a direction, where straying to the side counts double. */
  private neighbour(from: Key, [right, down]: Point): Key | undefined {
    let [best, least] = [undefined as Key | undefined, Infinity];
    for (const key of this.scene.onCell ? this.keys : [...this.bulbs, ...this.switches]) {
      const [x, y] = [key.place.at[0] - from.place.at[0], key.place.at[1] - from.place.at[1]];
      const [ahead, astray] = [x * right + y * down, Math.abs(x * down - y * right)];
      if (ahead > 0.01 && ahead + 2 * astray < least) [best, least] = [key, ahead + 2 * astray];
    }
    return best;
  }
}
