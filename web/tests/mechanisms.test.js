import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./browser.js";

const site = await launch();
after(() => site.close());

test("each rule can be set by hand, and is kept in the link", () =>
  site.visit("#1x3", async (user) => {
    await user.enter("Faces, in order", "N, E, S, W");
    await user.tick("Switches turn both ways");
    await user.sees("1 press, proven");
    await user.sees("−1", "[data-mark] .badge");
    await user.tick("Some switches are locked");
    await user.tap(/^Row 1, column 2/);
    await user.sees("No solution");
    await user.choose("Goal", "A pattern");
    for (let tap = 0; tap < 4; tap++) await user.tap(/^Row 1, column 2/);
    await user.sees("2 presses");
    await user.tick("Presses have costs");
    await user.enter("Cost", "7");
    await user.tap(/^Row 1, column 3/);
    await user.isAt("#1x3&states=4&faces=N,E,S,W&both-ways&locked=1&costs=1,1,7&goal=0x0");
    await user.reload();
    await user.sees("Cost 8, proven the least");
    await user.tick("States stop at their ends");
    await user.sees("No solution");
    await user.choose("May be pressed", "Lit and unlit in turn");
    assert.match(await user.hash(), /&end-stops&rule=toggle&/);
  }));

test("faces that are refused stay to be corrected, and any name survives a link", () =>
  site.visit("#1x2", async (user) => {
    await user.enter("Faces, in order", "up, up");
    await user.sees("twice", "#notice");
    assert.equal(await user.page.getByLabel("Faces, in order").inputValue(), "up, up");
    await user.follow("#1x2&faces=a%252Cb,50%2525,%26%3Ci%3E&board=02");
    await user.tap(/^Row 1, column 1, a,b/);
    await user.reload();
    assert.deepEqual(await user.page.locator(".bulb .glyph").allTextContents(), ["50%", "&<i>"]);
  }));

test("a plan whose order matters is stepped through only in that order", () =>
  site.visit("", async (user) => {
    await user.choose("Game", "Lock of dials");
    await user.tap("Step through");
    await user.sees("1 of 6: switch 1 forwards");
    await user.tap(/^Switch 3/);
    await user.sees("1 of 6");
    for (let step = 0; step < 6; step++) await user.page.locator(".next").click();
    await user.sees("Done in 6 presses");
    assert.deepEqual(await user.page.locator(".bulb .glyph").allTextContents(), ["4", "4", "4", "4"]);
  }));

test("Play refuses a move against a rule and says why", () =>
  site.visit(
    "#wiring&bulbs=2&matrix=1,-1/0,1/1,0&states=3&both-ways&end-stops&locked=2&board=20&mode=play",
    async (user) => {
      await user.tap(/^Switch 1/);
      await user.sees("An end stop is in the way");
      await user.tap(/^Switch 3/);
      await user.sees("That switch is locked");
      await user.tap("+ Forwards");
      await user.tap(/^Switch 1/);
      await user.reloadWith("moves=0b");
      await user.followHints();
      await user.sees("Perfect! Solved in 4 presses");
      await user.follow("#2x2&rule=lit-only&board=1110&mode=play");
      await user.tap(/^Row 2, column 2/);
      await user.sees("Press a lit bulb");
    },
  ));

test("under toggle, hints take the shortest way from either turn", () =>
  site.visit("", async (user) => {
    // The lengths are those of a plain search over every board and turn.
    const games = {
      "#2x3&states=3&rule=toggle&board=000202&goal=on&mode=play&moves=3": 4,
      "#3x3&states=2&rule=toggle&board=000000001&mode=play": 5,
      "#3x3&states=2&rule=toggle&board=000010101&mode=play&moves=4": 4,
    };
    for (const [link, fewest] of Object.entries(games)) {
      await user.follow(link);
      await user.sees(/\dfewest possible/, ".scores");
      assert.equal(await user.followHints(), fewest, link);
    }
  }));

test("a board is dealt and won under each rule", () =>
  site.visit("", async (user) => {
    const rules = ["rule=toggle", "rule=unlit-only&goal=on", "states=3&both-ways&end-stops", "locked=4&goal=0x0x0x0x0"];
    for (const rule of [...rules, "costs=2,4,6,2,4,6,2,4,6", "press=11/11"]) {
      await user.follow(`#3x3&${rule}&mode=play`);
      await user.sees(/^0\D+\d+\w+ possible/, ".scores");
      await user.followHints();
      await user.sees("Perfect!");
    }
  }));

test("toggle deals a board although none needs an even number of presses", () =>
  site.visit("#deluxe&rule=toggle&mode=play", async (user) => {
    await user.sees(/[13579]fewest possible/, ".scores");
    await user.follow("#2x2&rule=unlit-only&mode=play");
    await user.sees("no board to play", "#notice");
  }));

test("wiring by trying learns each lever from what the user sees, and solves from the last reading", () =>
  site.visit("#wiring&bulbs=2&switches=0,1&states=4&both-ways&board=00", async (user) => {
    await user.tap("Edit wiring");
    await user.tap("By trying");
    await user.sees("1 of 2: pull switch 1 once");
    await user.tap(/^Bulb 1/);
    await user.tap(/^Bulb 2/);
    await user.reload();
    await user.tap(/^Bulb 2/);
    await user.tap(/^Bulb 2/);
    await user.tap("Next switch");
    await user.tap("Backwards");
    await user.tap(/^Bulb 2/);
    await user.tap("Finish");
    await user.isAt("#wiring&bulbs=2&matrix=1,-1/0,-1&states=4&both-ways&board=10");
    await user.sees("2 presses");
  }));
