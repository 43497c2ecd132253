import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch } from "./browser.js";

const site = await launch();
after(() => site.close());

test("exploring gives the quiet patterns, the shortest plans and a worst board", () =>
  site.visit("#5x5&mode=explore", async (user) => {
    await user.sees("3 quiet patterns");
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

test("the large square gives the fewest presses, or says that it may not", () =>
  site.visit("#5x5&mode=explore&topic=large&side=9", async (user) => {
    await user.sees("9 × 9 in 25 presses");
    await user.sees("proven the fewest", "#instruction");
    await user.enter("Side", "159");
    await user.sees("not proven the best", "#instruction");
  }));

test("Berlekamp's game is described by its own measure and goal", () =>
  site.visit("#berlekamp:3x3&board=110101111&mode=explore&topic=shortest", async (user) => {
    await user.sees(/^\d plans? of \d press/);
    await user.sees("They leave 2 lit", "#instruction");
    await user.follow("#berlekamp:3x3&goal=on");
    await user.sees("0 left unlit");
    await user.follow("#berlekamp:2x2&board=1111&goal=1000");
    await user.sees("1 left unmatched");
  }));

test("every topic has an answer under a rule of order", () =>
  site.visit("#3x3&rule=lit-only&mode=explore", async (user) => {
    await user.sees("No quiet patterns");
    await user.tap("Shortest");
    await user.sees("5 presses, proven");
    await user.tap("Worst");
    await user.sees("This board needs");
    assert.equal(await user.count("#notice:visible"), 0);
  }));
