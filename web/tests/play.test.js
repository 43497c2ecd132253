import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch } from "./browser.js";

const site = await launch();
after(() => site.close());

/** @param {import("./browser.js").Visit} user */
async function followHints(user) {
  while ((await user.count(".won")) === 0) {
    await user.tap("Hint");
    await user.tap(/, next/);
  }
}

test("a new board has the chosen difficulty, and hints win it in the fewest presses", () =>
  site.visit("#classic&mode=play", async (user) => {
    await user.sees("6fewest possible", ".scores");
    await user.page.getByLabel("Difficulty").fill("3");
    await user.tap("New board");
    await user.sees("3fewest possible", ".scores");
    await user.tap(/^Row 3, column 3/);
    await user.sees("1press3", ".scores");
    await user.tap("Undo");
    await followHints(user);
    await user.sees("Perfect! Solved in 3 presses");
  }));

test("Berlekamp's game is won at the best possible", () =>
  site.visit("#berlekamp:3x3&board=110101111&mode=play", async (user) => {
    await user.sees("7lit2best possible", ".scores");
    await user.tap("Row 3");
    await user.sees("4lit", ".scores");
    await followHints(user);
    await user.sees("You win: 2 lit is the best possible");
  }));

test("two points of a plane choose their line", () =>
  site.visit("#pg:2,4&board=111110000000000000000&mode=play", async (user) => {
    await user.sees("5lit0best possible", ".scores");
    await user.tap(/^Point 2,/);
    await user.tap(/^Point 4,/);
    assert.equal(await user.count(".reached.lit"), 5);
    await user.tap("Throw");
    await user.sees("You win");
  }));

test("every game in the menu is drawn and answered within a phone's width", () =>
  site.visit("", async (user) => {
    await user.sees("15 presses");
    const games = await user.page.locator("#settings select[name=Game] option").allTextContents();
    assert.ok(games.length >= 19);
    for (const game of games) {
      await user.choose("Game", game);
      await user.idle();
      await user.sees(/proven the fewest|No solution/);
      assert.equal(await user.count("#notice:visible"), 0, game);
      assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 360, game);
    }
  }));

test("exploring gives the quiet patterns, the shortest plans and a worst board", () =>
  site.visit("#5x5&mode=explore", async (user) => {
    await user.sees("2 basic quiet patterns");
    await user.tap("Shortest");
    await user.sees("4 plans of 15 presses");
    await user.tap("Number 4");
    await user.sees("4 of 4", "#controls");
    await user.tap("Worst");
    await user.sees("This board needs 15 presses");
    await user.tap("Play it");
    await user.sees("15fewest possible", ".scores");
  }));

test("the large square can be zoomed and saved", () =>
  site.visit("#5x5&mode=explore", async (user) => {
    await user.tap("Large");
    await user.sees("2000 × 2000 in");
    const width = async () => Number(await user.page.locator(".picture img[width]").getAttribute("width"));
    const fitted = await width();
    await user.tap("Zoom in");
    assert.ok((await width()) >= 2 * fitted);
    const [download] = await Promise.all([
      user.page.waitForEvent("download"),
      user.page.getByRole("link", { name: "Save" }).click(),
    ]);
    const png = readFileSync(await download.path());
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 2000, 2000]);
  }));
