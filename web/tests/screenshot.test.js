import assert from "node:assert/strict";
import { after, test } from "node:test";
import { crc32 } from "node:zlib";
import { launch } from "./browser.js";

/** @typedef {import("./browser.js").Visit} Visit */

const site = await launch();
after(() => site.close());

const STATUS = ".shot-status";
const [NIGHT, AMBER, RED, HALF_LIT] = ["#1e243c", "#fac846", "#dc2828", "#96803f"];

/**
 * A window 400 by 300 with cells 40 wide from 100,60. A cell with no colour is not drawn.
 * @param {Visit} visit
 * @param {string} rows
 * @param {string[]} colours
 */
async function drawn({ page }, rows, colours, type = "image/png") {
  const draw = (/** @type {{ rows: string, colours: string[], type: string }} */ { rows, colours, type }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 300 });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(context, { fillStyle: "#787878" }).fillRect(0, 0, 400, 300);
    Object.assign(context, { fillStyle: "#3c5aa0" }).fillRect(0, 0, 400, 24);
    rows.split("/").forEach((digits, row) =>
      [...digits].forEach((digit, column) => {
        context.fillStyle = colours[Number(digit)] || "transparent";
        context.fillRect(103 + 40 * column, 63 + 40 * row, 34, 34);
      }),
    );
    return canvas.toDataURL(type, 0.5).split(",")[1];
  };
  return Buffer.from(await page.evaluate(draw, { rows, colours, type }), "base64");
}

/** @param {Visit} visit @param {Buffer} buffer */
async function pick(visit, buffer, mimeType = "image/png") {
  await visit.idle();
  await visit.tap("Paste");
  await visit.page.locator("input[type=file]").first().setInputFiles({ name: "shot", mimeType, buffer });
}

/** Accepts the reading, and waits for the address to hold each part. @param {Visit} visit @param {string[]} parts */
async function accept(visit, parts) {
  await visit.tap("Use this board");
  await visit.page.waitForFunction((parts) => parts.every((part) => location.hash.includes(part)), parts);
}

test("a JPEG gives its board and its size, within a phone's screen", () =>
  site.visit("#5x5", async (visit) => {
    await pick(visit, await drawn(visit, "1011/0110/1000", [NIGHT, AMBER], "image/jpeg"), "image/jpeg");
    await visit.sees("Read as 3 × 4", STATUS);
    const fits = (/** @type {HTMLElement} */ dialog) =>
      dialog.getBoundingClientRect().bottom <= innerHeight && dialog.scrollHeight <= dialog.clientHeight;
    assert.ok(await visit.page.locator("dialog.shot").evaluate(fits));
    await accept(visit, ["3x4", "board=101101101000"]);
  }));

test("a cell in doubt is named, a tap corrects it, and the colours can be swapped", () =>
  site.visit("#3x4", async (visit) => {
    await pick(visit, await drawn(visit, "1011/0120/1000", [NIGHT, AMBER, HALF_LIT]));
    await visit.sees("unclear at row 2 column 3", STATUS);
    await visit.tap("Row 2, column 3: lit, in doubt");
    await visit.sees("Read as 3 × 4", STATUS);
    await visit.tap("Swap");
    await accept(visit, ["board=010010110111"]);
  }));

test("three colours are three states, in the order that the user gives", () =>
  site.visit("#5x5", async (visit) => {
    await pick(visit, await drawn(visit, "012/200/121", [NIGHT, RED, AMBER]));
    await visit.tap("Colour 2 is 1");
    await accept(visit, ["states=3", "board=021100212"]);
  }));

test("where no board stands out, its corners are dragged into place", () =>
  site.visit("#4x5", async (visit) => {
    const { page } = visit;
    await pick(visit, await drawn(visit, "00000/01100/00001/00000", ["", AMBER]));
    await visit.sees("Drag the four corners", STATUS);
    const frame = (await page.locator(".shot-frame").boundingBox()) ?? assert.fail();
    // The picture fills the frame's width, but for a margin.
    const scale = (frame.width - 60) / 400;
    // A grid that is not yet placed is 300 by 240, in the middle.
    const shifts = {
      "Top left": [50, 30],
      "Top right": [-50, 30],
      "Bottom right": [-50, -50],
      "Bottom left": [50, -50],
    };
    for (const [corner, [across, down]] of Object.entries(shifts)) {
      const box = (await page.getByRole("button", { name: `${corner} corner` }).boundingBox()) ?? assert.fail();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + across * scale, y + down * scale, { steps: 2 });
      await page.mouse.up();
    }
    await accept(visit, ["board=00000011000000100000"]);
  }));

test("an oversized or damaged picture is refused, and the puzzle stays", () =>
  site.visit("#5x5", async (visit) => {
    // Only its header says that it is vast, so decoding it would fail.
    const vast = await drawn(visit, "1", [NIGHT, AMBER]);
    vast.writeUInt32BE(9000, 16);
    vast.writeUInt32BE(8000, 20);
    vast.writeUInt32BE(crc32(vast.subarray(12, 29)), 29);
    await pick(visit, vast);
    await visit.sees("9000 wide and 8000 high is too large", STATUS);
    await visit.reload();
    await pick(visit, vast.subarray(0, 12));
    await visit.sees("damaged", STATUS);
    await visit.page.locator("dialog.shot").getByRole("button", { name: "Cancel" }).click();
    await visit.sees("15 presses");
  }));
