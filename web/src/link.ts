/** The part of the address after `#`, which holds the puzzle. docs/web.md has the format, which never changes. */

import type { Puzzle } from "./protocol.js";

export const MODES = ["solve", "play", "explore"] as const;

export type ModeName = (typeof MODES)[number];

export interface Link {
  puzzle: Puzzle;
  mode: ModeName;
}

/** With more states than this, a board's numbers are parted by commas. */
const MOST_JOINED_STATES = 10;

function quoted(words: string): string {
  return `“${words.length > 40 ? `${words.slice(0, 40)}…` : words}”`;
}

function whole(digits: string): number {
  if (!/^\d{1,9}$/.test(digits)) throw new Error(`${quoted(digits)} is not a whole number`);
  return Number(digits);
}

function list(numbers: string, separator: string): number[] {
  return numbers === "" ? [] : numbers.split(separator).map(whole);
}

function separatorFor(puzzle: Puzzle): string {
  return (puzzle.states ?? 2) > MOST_JOINED_STATES ? "," : "";
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new Error(`${quoted(part)} has a stray % sign`);
  }
}

/** Throws if the link is malformed. Whether the puzzle makes sense is for the core to say. */
export function parse(hash: string): Link {
  const [game, ...parts] = hash.replace(/^#/, "").split("&").map(decoded);
  const given = new Map(parts.filter(Boolean).map((part) => [part.split("=")[0], part.replace(/^[^=]*=?/, "")]));
  const take = <Value>(name: string, read: (value: string) => Value): Value | undefined => {
    const value = given.get(name);
    given.delete(name);
    return value === undefined ? undefined : read(value);
  };
  const puzzle: Puzzle = {};
  if (game === "graph" || game === "wiring") {
    puzzle.bulbs = take("bulbs", whole);
    if (puzzle.bulbs === undefined) throw new Error(`a ${game} needs its number of “bulbs”`);
  }
  const lists = (value: string) => value.split(",").map((bulbs) => list(bulbs, "-"));
  if (game === "graph") {
    puzzle.edges = take("edges", (value) => (value ? lists(value) : [])) ?? [];
    if (puzzle.edges.some((edge) => edge.length !== 2)) throw new Error("an edge needs two ends, as in 0-1");
  } else if (game === "wiring") {
    puzzle.switches = take("switches", lists) ?? [];
    puzzle.shape = take("shape", (value) => list(value, "x"));
    puzzle.measure = take("measure", String);
  } else {
    puzzle.game = game || "5x5";
  }
  puzzle.press = take("press", String);
  puzzle.no_self = take("no-self", (value) => {
    if (value) throw new Error("“no-self” takes no value");
    return true;
  });
  puzzle.states = take("states", whole);
  puzzle.holes = take("holes", (value) => list(value, ","));
  const board = (value: string) => list(value, separatorFor(puzzle));
  puzzle.board = take("board", board);
  puzzle.goal = take("goal", (value) => (value === "off" || value === "on" || value === "same" ? value : board(value)));
  const named = take("mode", String) ?? "solve";
  const mode = MODES.find((mode) => mode === named);
  if (!mode) throw new Error(`there is no mode ${quoted(named)}`);
  for (const name of given.keys()) throw new Error(`there is no field ${quoted(name)}`);
  return { puzzle, mode };
}

export function spell({ puzzle, mode }: Link): string {
  const lists = (all?: number[][]) => all?.map((bulbs) => bulbs.join("-")).join(",");
  const { goal, holes } = puzzle;
  const values = {
    bulbs: puzzle.bulbs,
    edges: lists(puzzle.edges),
    switches: puzzle.switches?.length ? lists(puzzle.switches) : undefined,
    shape: puzzle.shape?.join("x"),
    measure: puzzle.measure,
    press: puzzle.press && encodeURIComponent(puzzle.press).replaceAll("%2F", "/"),
    "no-self": puzzle.no_self || undefined,
    states: puzzle.states,
    holes: holes?.length ? holes.join(",") : undefined,
    board: puzzle.board?.join(separatorFor(puzzle)),
    goal: Array.isArray(goal) ? goal.join(separatorFor(puzzle)) : goal,
    mode: mode === "solve" ? undefined : mode,
  };
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const parts = given.map(([name, value]) => (value === true ? name : `${name}=${value}`));
  return `#${[puzzle.game ?? (puzzle.edges ? "graph" : "wiring"), ...parts].join("&")}`;
}
