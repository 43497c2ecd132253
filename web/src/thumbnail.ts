/** A small drawing of a board or a plan. */

import { element } from "./dom.js";
import type { Playable } from "./protocol.js";
import { cellsOfBulbs, hasOwnSwitches } from "./rules.js";

const PIXELS = 200;

/** These show on both a light and a dark page. */
const COLOURS = { idle: "#8891a540", cells: "#f5a80f", switches: "#3d86f5" };

/** `values` has a number for each of the `cells` that are bulbs, or for each of the `switches`. */
export function thumbnail(game: Playable, values: number[], of: "cells" | "switches"): HTMLCanvasElement {
  const { size, cells, switches } = game.layout;
  const canvas = element("canvas", { width: PIXELS, height: PIXELS, className: "thumbnail", role: "img" });
  canvas.ariaLabel = values.join(" ");
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  const side = Math.max(...size);
  pen.scale(PIXELS / side, PIXELS / side);
  pen.translate((side - size[0]) / 2, (side - size[1]) / 2);
  const places = of === "switches" && hasOwnSwitches(game) ? switches : cellsOfBulbs(game).map((cell) => cells[cell]);
  for (const [index, { at }] of places.entries()) {
    pen.fillStyle = values[index] ? COLOURS[of] : COLOURS.idle;
    pen.beginPath();
    // A higher number is a larger dot.
    pen.arc(...at, 0.18 + (0.24 * values[index]) / (game.states - 1), 0, 2 * Math.PI);
    pen.fill();
  }
  return canvas;
}
