/** The form that chooses the game, its size, its states, its press and its goal. */

import { byId, checkbox, type Child, element, field, fields, fill, menu, numberInput, textInput } from "./dom.js";
import type { Catalogue, Goal, Puzzle } from "./protocol.js";
import { filled, isPlayable } from "./rules.js";
import { notify, type Session } from "./stage.js";
import { capitalised } from "./words.js";

/** A label and a first size for the games that the core lists. One that is missing here gets plain ones. */
const FAMILIES: Record<string, [string, string?] | undefined> = {
  grid: ["Lights Out", "5x5"],
  torus: ["Torus", "5x5"],
  cylinder: ["Cylinder", "5x5"],
  ring: ["Ring", "10"],
  hex: ["Hexagon", "3"],
  triangle: ["Triangle", "5"],
  berlekamp: ["Berlekamp", "8x8"],
  pg: ["Projective plane", "2,2"],
  ag: ["Affine plane", "2,4"],
  classic: ["Classic"],
  mini: ["Mini"],
  deluxe: ["Deluxe"],
  lo2000: ["Lights Out 2000"],
  cube: ["Lights Out Cube"],
  merlin: ["Merlin"],
  xl25: ["XL-25"],
  orbix: ["Orbix"],
};

const TAKE_A_PRESS = ["grid", "torus", "cylinder", "ring", "classic", "mini", "deluxe", "lo2000", "xl25"];
const MAY_BE_SOLID = ["grid", "torus"];
const ORDERS = [2, 3, 4, 5, 7, 8, 9, 11, 13, 16];
const SIDES: [number, number] = [1, 5000];
const DIMENSIONS: [number, number] = [2, 12];
const LISTED: [number, number] = [1, 200];
const STENCIL = "010/111/010";

const GOALS: [string, string][] = [
  ["off", "All off"],
  ["on", "All on"],
  ["same", "All alike"],
  ["pattern", "A pattern"],
];

/** The games with no name start from these: Petersen's graph, and five cubes that turn their neighbours. */
const EXAMPLES: Record<string, Puzzle | undefined> = {
  graph: {
    bulbs: 10,
    edges: [0, 1, 2, 3, 4].flatMap((at) => [
      [at, (at + 1) % 5],
      [at, at + 5],
      [at + 5, 5 + ((at + 2) % 5)],
    ]),
  },
  wiring: {
    bulbs: 5,
    states: 4,
    switches: [
      [0, 1],
      [0, 1, 2],
      [1, 2, 3],
      [2, 3, 4],
      [3, 4],
    ],
  },
};

const more = element("details", { open: matchMedia("(min-width: 860px)").matches });

export function familyLabel(family: string): string {
  return FAMILIES[family]?.[0] ?? capitalised(family);
}

function familyOf({ game, edges }: Puzzle): string {
  if (game === undefined) return edges ? "graph" : "wiring";
  return /^\d/.test(game) ? "grid" : game.split(":")[0];
}

function nameOf(family: string, size?: string): string {
  return size === undefined ? family : family === "grid" ? size : `${family}:${size}`;
}

/** The puzzle without what belongs to its present cells. */
function cleared(puzzle: Puzzle): Puzzle {
  const goal = Array.isArray(puzzle.goal) ? undefined : puzzle.goal;
  return { ...puzzle, goal, board: undefined, holes: undefined, shape: undefined };
}

function gameMenu({ puzzle, open }: Session, catalogue: Catalogue): Child {
  const forms = new Map(catalogue.games.map(([name]) => [name.split(":")[0], name.split(":").at(1)]));
  const named = [...forms.keys()].map((family): [string, string] => [family, familyLabel(family)]);
  const choose = (family: string) => {
    const size = FAMILIES[family]?.[1] ?? forms.get(family)?.replace(/[A-Z]/g, "3");
    open(EXAMPLES[family] ?? { game: nameOf(family, size) });
  };
  const choices = named.toSpliced(1, 0, ["wiring", "My own wiring"], ["graph", "Graph"]);
  return field("Game", menu(choices, familyOf(puzzle), choose));
}

function sizeOf(puzzle: Puzzle): number[] {
  return (
    puzzle.game
      ?.match(/(?:^|:)([\dx,]+)$/)?.[1]
      .split(/[x,]/)
      .map(Number) ?? []
  );
}

function resize({ puzzle, open }: Session, size: number[]): void {
  open({ ...cleared(puzzle), game: nameOf(familyOf(puzzle), size.join(puzzle.game?.includes(",") ? "," : "x")) });
}

function sizeFields(session: Session): Child[] {
  const size = sizeOf(session.puzzle);
  const side = (label: string, axis: number) =>
    field(
      label,
      numberInput(size.at(axis) ?? 1, SIDES, (value) => resize(session, size.with(axis, value))),
    );
  if (session.puzzle.game === undefined) return listedFields(session);
  if (session.puzzle.game.includes(",")) {
    const orders = [...new Set([...ORDERS, size[1]])].map((order): [string, string] => [String(order), String(order)]);
    const choose = (order: string) => resize(session, [size[0], Number(order)]);
    return [field("Order", menu(orders, String(size[1]), choose), "narrow")];
  }
  return size.length > 1 ? [side("Rows", -2), side("Columns", -1)] : size.map(() => side("Size", 0));
}

function listedFields({ puzzle, game, open }: Session): Child[] {
  const { edges, switches } = puzzle;
  const setBulbs = (bulbs: number) => {
    const isKept = (bulb: number) => bulb < bulbs;
    const kept = {
      edges: edges?.filter((edge) => edge.every(isKept)),
      switches: switches?.map((list) => list.filter(isKept)),
    };
    open({ ...cleared(puzzle), ...kept, bulbs });
  };
  const setSwitches = (length: number) =>
    open({
      ...puzzle,
      switches: Array.from({ length }, (_, index) => switches?.[index] ?? (index < game.bulbs ? [index] : [])),
    });
  const setEdges = (typed: string) => {
    const pairs = typed.split(/[,;\s]+/).filter(Boolean);
    const fault = pairs.find((pair) => !/^[1-9]\d*-[1-9]\d*$/.test(pair));
    if (fault) return notify(`“${fault}” is not an edge. Write edges as 1-2, 2-3, counting from 1.`);
    const edges = pairs.map((pair) => pair.split("-").map((end) => Number(end) - 1));
    open({ ...cleared(puzzle), edges, bulbs: Math.max(puzzle.bulbs ?? 1, ...edges.flat().map((end) => end + 1)) });
  };
  const typed = isPlayable(game) && edges?.map(([from, to]) => `${from + 1}-${to + 1}`).join(", ");
  return [
    field("Bulbs", numberInput(puzzle.bulbs ?? game.bulbs, LISTED, setBulbs)),
    switches && field("Switches", numberInput(switches.length, LISTED, setSwitches)),
    typeof typed === "string" && field("Edges", textInput(typed, setEdges), "wide"),
  ];
}

function pressFields({ puzzle, open }: Session, catalogue: Catalogue): Child[] {
  const family = familyOf(puzzle);
  const press = puzzle.press ?? (family === "xl25" ? "knight" : "plus");
  const label = (name: string) => (name === "rowcol" ? "Row and column" : capitalised(name));
  const named = catalogue.presses.map(([name]): [string, string] => [name, label(name)]);
  const isDrawn = !named.some(([name]) => name === press.toLowerCase());
  const choose = (press: string) => open({ ...puzzle, press });
  if (!TAKE_A_PRESS.includes(family)) return [];
  return [
    field("Press shape", menu([...named, [STENCIL, "Stencil"]], isDrawn ? STENCIL : press.toLowerCase(), choose)),
    isDrawn && field("Stencil", textInput(press, choose)),
  ];
}

function ruleFields(session: Session, catalogue: Catalogue): Child[] {
  const { puzzle, game, open } = session;
  const [family, size] = [familyOf(puzzle), sizeOf(puzzle)];
  const setStates = (states: number) => {
    const capped = (board: number[]) => board.map((state) => Math.min(state, states - 1));
    const goal = Array.isArray(puzzle.goal) ? capped(puzzle.goal) : puzzle.goal;
    open({ ...puzzle, states, goal, board: puzzle.board && capped(puzzle.board) });
  };
  const goals = GOALS.filter(([goal]) => goal !== "pattern" || isPlayable(game) || Array.isArray(game.goal));
  const setGoal = (goal: string) => open({ ...puzzle, goal: goal === "pattern" ? filled(game, 0) : (goal as Goal) });
  const setLayers = (layers: number) => resize(session, [...(layers > 1 ? [layers] : []), ...size.slice(-2)]);
  const mayMissItself = !["berlekamp", "pg", "ag", "orbix", "wiring"].includes(family);
  const setSelf = (isSpared: boolean) => open({ ...puzzle, no_self: isSpared || undefined });
  return [
    field("Goal", menu(goals, Array.isArray(game.goal) ? "pattern" : game.goal, setGoal)),
    field("States", numberInput(game.states, [2, 255], setStates)),
    puzzle.game?.includes(",") &&
      field(
        "Dimension",
        numberInput(size[0], DIMENSIONS, (value) => resize(session, size.with(0, value))),
      ),
    MAY_BE_SOLID.includes(family) && field("Layers", numberInput(size.at(-3) ?? 1, SIDES, setLayers)),
    ...pressFields(session, catalogue),
    mayMissItself && checkbox("A press spares its own bulb", puzzle.no_self ?? false, setSelf),
  ];
}

export function showSettings(session: Session, catalogue: Catalogue): void {
  const form = byId("settings");
  if (!more.isConnected) {
    more.append(element("summary", {}, "Goal, states and press shape"), fields());
    form.append(fields(), more);
  }
  fill(form.firstChild as HTMLElement, gameMenu(session, catalogue), ...sizeFields(session));
  fill(more.lastChild as HTMLElement, ...ruleFields(session, catalogue));
}
