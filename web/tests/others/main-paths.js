/** The page's main paths in the browser that BROWSER names. .ci/browsers runs it for each. */

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { serve } from "../browser.js";
import { Driver, eventually } from "./driver.js";

const name = process.env.BROWSER;
assert.ok(name === "firefox" || name === "webkit", "set BROWSER to firefox or webkit");

const user = await Driver.start(name);
const { server, home } = await serve();
after(() => user.stop().finally(() => server.close().closeAllConnections()));

test("a board is solved, changed by a tap, and changed back", async () => {
  await user.open(home);
  await user.sees(/15 presses, proven the fewest/);
  await user.tap("[aria-label^='Row 1, column 1,']");
  await user.sees(/No solution/);
  await user.tap("#undo");
  await user.sees(/15 presses/);
  assert.equal(await user.value("document.documentElement.scrollWidth <= innerWidth"), true);
});

test("hints win a game, which a reload does not lose", async () => {
  await user.open(`${home}#3x3&board=011100111&mode=play`);
  await user.sees(/fewest possible/, ".scores");
  while (!(await user.value("document.querySelector('.won') !== null"))) {
    await user.tap("#controls [name=Hint][aria-disabled=false]");
    await user.tap(".next");
  }
  await user.sees(/Solved in/);
  await user.holds("location.hash", /pressed=|moves=/);
  await user.send("POST", "/refresh", {});
  await user.sees(/Solved in/);
});

test("exploring shows the quiet patterns, and a large square as a picture", async () => {
  await user.open(`${home}#5x5&mode=explore`);
  await user.sees(/3 quiet patterns/);
  await user.tap("[name=Large]");
  await user.holds("document.querySelector('.picture img')?.naturalWidth", /^2000$/);
});

test("typed rows are read", async () => {
  await user.open(home);
  await user.sees(/15 presses/);
  await user.tap("#paste");
  await user.type("dialog textarea", "010/110/011");
  await user.tap("dialog [name=Read]");
  await user.sees(/4 presses/);
});

test("a screenshot is read, and read again when a corner is dragged", async () => {
  await user.open(home);
  await user.sees(/15 presses/);
  await user.tap("#paste");
  await user.type("input[type=file]", path.join(import.meta.dirname, "../../../docs/recipes.in/window.png"));
  await user.sees(/Read as 4 × 5/, ".shot-status");
  // Reading again forgets this tap.
  await user.tap("[aria-label='Row 4, column 1: unlit']");
  await user.drag("[aria-label='Top left corner']", 6, 6);
  await eventually(() => user.find("[aria-label='Row 4, column 1: unlit']"));
  await user.tap("[aria-label='Row 1, column 3: unlit']");
  await user.tap("[name='Use this board']");
  await user.holds("location.hash", /^#4x5&board=11100101100110100011/);
});

test("a search is cancelled, and the next one runs", async () => {
  await user.open(`${home}#159x159`);
  await user.sees(/the best found/);
  await user.tap("#searching:not([hidden]) #cancel");
  await user.value("location.hash = '#5x5'");
  await user.sees(/15 presses/);
});

test("it opens with its host gone", async () => {
  await user.open(home);
  await user.holds("navigator.serviceWorker.controller?.state", /activated/);
  server.close().closeAllConnections();
  await user.open(`${home}#9x9`);
  await user.sees(/25 presses/);
});
