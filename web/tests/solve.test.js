import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./browser.js";

const site = await launch();
after(() => site.close());

test("the shortest plan is shown, and stepping through it clears the board", () =>
  site.visit("", async (user) => {
    await user.sees("15 presses, proven the fewest");
    assert.equal(await user.count("[data-mark=press]"), 15);
    await user.tap("Step through");
    for (let step = 0; step < 15; step++) await user.tap("Next");
    await user.sees("Done in 15 presses");
    assert.equal(await user.count(".lit"), 0);
    await user.tap("Back");
    await user.sees("15 of 15");
  }));

test("an unsolvable board shows why, and can be repaired", () =>
  site.visit("#5x5", async (user) => {
    await user.tap("Clear");
    await user.tap(/^Row 1, column 1, off/);
    await user.sees("No solution");
    await user.sees(/even number of the marked bulbs.*Changing 1 bulb/, "#panel");
    assert.ok((await user.count("[data-mark=weight]")) >= 12);
    await user.tap("Show the repair");
    assert.equal(await user.count("[data-mark=change]"), 1);
    await user.tap("Repair it");
    await user.sees(/proven the fewest|Already solved/);
  }));

test("the size, the press, the goal and the holes are kept in the address", () =>
  site.visit("#3x3", async (user) => {
    await user.enter("Columns", "4");
    await user.page.getByRole("button", { name: /^Row 3, column 4/ }).waitFor();
    await user.choose("Press shape", "King");
    await user.idle();
    await user.tap("Cut holes");
    await user.tap(/^Row 1, column 2/);
    await user.idle();
    await user.choose("Goal", "All on");
    await user.reloadWith("#3x4&press=king&holes=1&goal=on");
    await user.sees("Already solved");
    assert.equal(await user.count(".bulb"), 11);
  }));

test("the wiring editor changes what a switch moves, and repeated presses have counts", () =>
  site.visit("#wiring&bulbs=2&switches=0,1&states=4&board=22", async (user) => {
    await user.sees("4 presses");
    await user.tap("Edit wiring");
    await user.tap(/^Switch 2/);
    await user.tap(/^Bulb 1/);
    await user.sees("2 presses");
    await user.sees("×2", ".switch[data-mark] .badge");
    await user.reloadWith("switches=0,0-1");
    await user.sees("×2", ".switch[data-mark] .badge");
  }));

test("a broken link gets a message, and nothing in it or in a paste becomes markup", () =>
  site.visit("#<i>5x5</i>", async (user) => {
    await user.sees(/This link is broken.*<i>5x5<\/i>/, "#notice");
    await user.sees("15 presses");
    const links = {
      "3x3&board=11": "2 values",
      "3x3&%": "stray %",
      "3x3&x=1": "no field",
      "9999x9999": "too large",
      "0x3": "size of 0",
      "3x3&moves=9": "does not allow its move number 1",
      "3x3&rule=lit-only&moves=0,0": "does not allow its move number 2",
      "3x3&plan=0": "does not reach the goal",
      "3x3&rule=any": "no rule",
      "3x3&try=0&before=111111111": "no such switch",
      "graph&bulbs=9999999999": "out of range",
      "3x3&states=300": "from 2 to 255",
      "berlekamp:3x3&rule=toggle": "needs a switch on each bulb",
    };
    for (const [hash, words] of Object.entries(links)) {
      await user.follow(hash);
      await user.sees(words, "#notice");
      assert.doesNotMatch(await user.page.locator("#notice").innerText(), /--|`|\b(u8|u32|usize)\b/);
    }
    await user.tap("Close");
    await user.paste('{"game": "<i>x</i>"}');
    await user.sees("<i>x</i>", ".fault");
    assert.equal(await user.count("i"), 0);
  }));

test("a board that is wider than the screen says so, and stepping scrolls to the next press", () =>
  site.visit(`#1x30&board=${"0".repeat(27)}111`, async (user) => {
    await user.sees("1 press,");
    await user.page.locator("#overflow").waitFor();
    await user.tap("Step through");
    const next = await user.page.locator(".next").boundingBox();
    assert.ok(next && next.x + next.width <= 360, "the next press is off the screen");
    await user.choose("Game", "Classic");
    await user.page.locator("#overflow").waitFor({ state: "hidden" });
  }));

test("the board works by keyboard", () =>
  site.visit("#3x3&board=000000000", async (user) => {
    await user.page.getByRole("button", { name: /^Row 1, column 1/ }).focus();
    for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await user.page.keyboard.press(key);
    await user.sees("5 presses");
    assert.equal(await user.page.locator(":focus").getAttribute("aria-label"), "Row 2, column 2, lit, press once");
    assert.equal(await user.count(".board [tabindex='0']"), 1);
  }));

test("a long search shows its progress and can be cancelled, which keeps the best plan so far", () =>
  site.visit("#159x159", async (user) => {
    await user.sees("the best found");
    await user.page.locator("#progress[value]").waitFor();
    await user.page.locator(".picture img[width]").waitFor();
    const cancel = await user.page.locator("#cancel").boundingBox();
    assert.ok(cancel && cancel.x + cancel.width <= 360, "Cancel runs off the screen");
    await user.tap("Cancel");
    await user.idle();
    await user.sees("No plan has fewer than", "#panel");
    await user.choose("Game", "Classic");
    await user.sees("15 presses");
  }));
