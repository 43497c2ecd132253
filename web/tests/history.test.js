import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./browser.js";

const site = await launch();
after(() => site.close());

test("a typed size is kept whatever is tapped next, and is one step to undo", () =>
  site.visit("#3x3&board=100010001", async (user) => {
    const { page } = user;
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.getByLabel("Columns").click();
    await page.keyboard.type("12");
    await user.tap("Copy link");
    const wide = `#3x12&board=${["100", "010", "001"].map((row) => row.padEnd(12, "0")).join("")}`;
    assert.equal(new URL(await page.evaluate(() => navigator.clipboard.readText())).hash, wide);
    await user.tap("Undo");
    await user.isAt("#3x3&board=100010001");
    await page.getByLabel("Rows").click();
    await page.keyboard.type("2");
    await user.tap(/^Row 1, column 2/);
    await user.isAt("#2x3&board=110010");
    await page.getByLabel("Columns").click();
    await page.keyboard.type("2");
    await user.tap("Clear");
    await user.isAt("#2x2&board=0000");
    await user.tap("Rules");
    await page.getByLabel("States", { exact: true }).click();
    await page.keyboard.type("1");
    await page.keyboard.type("2");
    await user.tap("Done");
    await user.isAt("#2x2&states=12&board=0,0,0,0");
  }));

test("3, Tab, 3 makes 3 x 3", () =>
  site.visit("", async (user) => {
    await user.page.getByLabel("Rows").click();
    for (const key of ["3", "Tab", "3"]) await user.page.keyboard.press(key);
    await user.isAt("#3x3");
  }));

test("no tap is lost, however quickly they come", () =>
  site.visit("", async (user) => {
    await user.tap("Cut holes");
    await user.page.evaluate(() => {
      for (let cell = 0; cell < 20; cell += 2)
        document.querySelectorAll("button.bulb, button.hole")[cell].dispatchEvent(new Event("click"));
    });
    await user.isAt("#5x5&holes=0,2,4,6,8,10,12,14,16,18");
  }));

test("a tap survives an answer that comes while the finger is down", () =>
  site.visit("#3x3", async (user) => {
    await user.page.getByRole("button", { name: "Clear" }).hover();
    await user.page.mouse.down();
    await user.follow("#4x4");
    await user.sees("4 presses");
    await user.page.mouse.up();
    await user.sees("Already solved");
  }));

test("a change that the browser refuses to record, as Safari does quick ones, reaches the address later", () =>
  site.visit("#1x2", async (user) => {
    await user.page.evaluate(() => {
      history.pushState = () => {
        Reflect.deleteProperty(history, "pushState");
        throw new DOMException("too many", "SecurityError");
      };
    });
    await user.tap(/^Row 1, column 1/);
    await user.isAt("#1x2&board=01");
  }));

test("the board, holes, goal, locks and costs are kept through a change of size, game, states or goal", () =>
  site.visit("#2x3&holes=1&locked=4&costs=1,2,3,4,5&board=10110&goal=1x001", async (user) => {
    await user.enter("Columns", "4");
    await user.isAt("#2x4&holes=1&locked=5&costs=1,2,1,3,4,5,1&board=1001100&goal=1x00010");
    await user.enter("Columns", "3");
    await user.choose("Game", "Torus");
    await user.enter("States", "3");
    const kept = "#torus:2x3&states=3&holes=1&locked=4&costs=1,2,3,4,5&board=10110";
    await user.choose("Goal", "All alike");
    await user.isAt(`${kept}&goal=same`);
    await user.choose("Goal", "A pattern");
    await user.isAt(`${kept}&goal=1x001`);
    await user.choose("Goal", "All at 1");
    await user.isAt(`${kept}&goal=11111`);
  }));

test("wiring, graphs and toys keep their boards too", () =>
  site.visit("#wiring&bulbs=3&switches=0-1,1-2&states=4&board=302&goal=123", async (user) => {
    await user.enter("Bulbs", "4");
    await user.isAt("#wiring&bulbs=4&switches=0-1,1-2&states=4&board=3020&goal=1230");
    await user.tap("Edit wiring");
    await user.tap("Clear");
    await user.isAt("#wiring&bulbs=4&switches=,1-2&states=4&board=3020&goal=1230");
    await user.follow("#graph&bulbs=3&edges=0-1&board=101");
    await user.enter("Edges", "1-2, 2-4");
    await user.isAt("#graph&bulbs=4&edges=0-1,1-3&board=1010");
    await user.choose("Goal", "A pattern");
    await user.tap(/^Vertex 4/);
    await user.isAt("#graph&bulbs=4&edges=0-1,1-3&board=1010&goal=0001");
    await user.follow("#orbix");
    await user.choose("Goal", "All off");
    await user.sees("Already solved");
  }));

test("Undo, Redo, Back and Forward move along one history", () =>
  site.visit("#2x2", async (user) => {
    await user.tap("Clear");
    await user.tap(/^Row 1, column 1/);
    await user.choose("Game", "Merlin");
    await user.page.goBack();
    await user.isAt("#2x2&board=1000");
    await user.page.keyboard.press("Control+z");
    await user.isAt("#2x2&board=0000");
    await user.page.goBack();
    await user.isAt("#2x2");
    await user.page.goForward();
    await user.isAt("#2x2&board=0000");
    await user.tap("Redo");
    await user.tap("Redo");
    await user.isAt("#merlin");
    await user.tap(/^Row 1, column 1/);
    await user.reload();
    await user.idle();
    await user.page.goBack();
    await user.isAt("#merlin");
    assert.equal(await user.count(".lit"), 9);
  }));

test("a game in progress outlasts a reload, a broken link and the other modes", () =>
  site.visit("#3x3&board=010110011&mode=play", async (user) => {
    const link = "#3x3&board=010110011&mode=play&moves=0,1";
    await user.tap(/^Row 1, column 1/);
    await user.tap(/^Row 1, column 2/);
    await user.reload();
    await user.sees("2presses4fewest", ".scores");
    await user.follow("#3x3&oops");
    await user.sees("This link is broken", "#notice");
    await user.page.goBack();
    await user.tap("Play");
    await user.isAt(link);
    await user.tap("Solve");
    await user.sees("2 presses, proven");
    await user.tap("Play");
    await user.isAt(link);
    await user.tap("Back");
    await user.sees("1press4fewest", ".scores");
  }));

test("the place in a plan and Explore's topic outlast a reload", () =>
  site.visit("#3x3", async (user) => {
    await user.tap("Step through");
    await user.tap(/^Row 3, column 3/);
    await user.reload();
    await user.sees("2 of 5: press row 1, column 1");
    await user.follow("#5x5&mode=explore");
    await user.tap("Shortest");
    await user.tap("Next");
    await user.reload();
    await user.sees("4 plans of 15 presses");
    await user.sees("2 of 4", "#controls");
  }));

test("a puzzle that is too long for a link outlasts a reload", () =>
  site.visit("", async (user) => {
    const rows = Array.from({ length: 250 }, (_, row) => (["11", "1"].at(row) ?? "").padEnd(250, "0"));
    await user.paste(rows.join("\n"));
    await user.sees("1 press,");
    await user.reload();
    await user.sees("1 press,");
  }));

test("the installed page, which is opened with no link, takes up its last puzzle", () =>
  site.visit("", async (user) => {
    // Only this test's pages take themselves for installed, since the mark is in its tab's storage.
    await user.page.addInitScript(() => {
      const real = matchMedia;
      const isInstalled = location.protocol === "http:" && sessionStorage.getItem("installed");
      if (isInstalled) window.matchMedia = (query) => real(query.includes("standalone") ? "all" : query);
    });
    await user.page.evaluate(() => sessionStorage.setItem("installed", "yes"));
    await user.reload();
    await user.enter("Rows", "2");
    await user.page.goto(user.page.url().split("#")[0]);
    await user.isAt("#2x5");
    await user.page.evaluate(() => sessionStorage.clear());
  }));

test("released links keep their meaning", () =>
  site.visit("", async (user) => {
    const links = [
      ["#9x9", "25 presses"],
      ["#3x3&board=010110011&mode=play", "Turn every light off"],
      ["#torus:4x4&press=king&states=3&holes=0,5&goal=same", "Already solved"],
      ["#graph&bulbs=4&edges=0-1,1-2,2-3", "2 presses"],
      ["#wiring&bulbs=3&switches=0-1,0-1-2,1-2&states=4&board=302", "8 presses"],
      ["#wiring&bulbs=2&switches=0-1&shape=1x2&measure=lit&board=10", "1 left lit"],
      ["#2x2&no-self&board=0110", "1 press"],
      ["#1x2&press=010%2F111%2F010&states=12&board=9%2C9&goal=1,1", "4 presses"],
      ["#xl25&goal=off&mode=explore", "No quiet patterns"],
      ["#&board=0000000100011100010000000", "1 press"],
    ];
    for (const [link, words] of links) {
      await user.follow(link);
      await user.sees(new RegExp(`^${words}`));
      assert.equal(await user.count("#notice:visible"), 0, link);
    }
  }));
