/** Serves the built site on loopback, under a path as a static host might, and opens it in headless Chromium. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

export const SITE = path.join(import.meta.dirname, "../../target/web");

const PREFIX = "/games/douse/";
export const MEDIA_TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".json", "application/json"],
  [".png", "image/png"],
  [".svg", "image/svg+xml"],
]);

function findChromium() {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("put chromium on PATH, or set CHROMIUM");
}

export async function serve() {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = path.join(SITE, pathname.slice(PREFIX.length) || "index.html");
    if (!pathname.startsWith(PREFIX) || !existsSync(file)) return void response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": MEDIA_TYPES.get(path.extname(file)) ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, home: `http://127.0.0.1:${port}${PREFIX}` };
}

export function startChromium() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}

export async function launch() {
  const { server, home } = await serve();
  const browser = await startChromium();
  // Opening a tab takes longer than most tests, so they share one. The page stores only its own files, so nothing could carry over.
  const page = await browser.newPage({ viewport: { width: 360, height: 640 }, reducedMotion: "reduce" });
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(home).origin) faults.push(request.url());
  });
  return {
    /**
     * Runs `steps` on the page at `hash`, at a phone's width. A script error or a request elsewhere fails.
     * @param {string} hash
     * @param {(visit: Visit) => Promise<unknown>} steps
     */
    async visit(hash, steps) {
      try {
        await page.goto(home + hash);
        const visit = new Visit(page);
        await visit.started();
        await steps(visit);
      } finally {
        await page.goto("about:blank");
        assert.deepEqual(faults.splice(0), []);
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** What a user does on the page. */
export class Visit {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * Waits for an element to hold these words.
   * @param {string | RegExp} words
   */
  async sees(words, selector = "#headline") {
    const target = this.page.locator(selector);
    await target
      .filter({ hasText: words })
      .waitFor()
      .catch(async () => {
        assert.fail(`expected ${String(words)}, but ${selector} has: ${await target.textContent()}`);
      });
  }

  /** Waits until the solver has loaded, which is some time after the browser calls the page loaded. */
  async started() {
    await this.page.locator("#modes button").first().waitFor();
  }

  /** Waits until no search is running. */
  async idle() {
    await this.page.locator("body:not([data-busy]) #modes button").first().waitFor();
  }

  /** @param {string | RegExp} name A button's whole label, or a pattern in it. */
  async tap(name) {
    const dialog = this.page.locator("dialog[open]");
    const within = (await dialog.count()) > 0 ? dialog : this.page;
    await within.getByRole("button", { name, exact: true }).click();
  }

  /**
   * Uses a field, from behind the Rules button if it is there.
   * @param {string} label
   * @param {(field: import("playwright-core").Locator) => Promise<unknown>} use
   */
  async withField(label, use) {
    const field = this.page.locator("main").getByLabel(label, { exact: true });
    await field.waitFor({ state: "attached" });
    const isBehind = !(await field.isVisible());
    if (isBehind) await this.tap("Rules");
    if (!(await field.isVisible())) await this.page.locator("#more-rules summary").click();
    await use(field);
    if (isBehind) await this.tap("Done");
  }

  /**
   * @param {string} label
   * @param {string} value
   */
  async enter(label, value) {
    await this.withField(label, async (field) => {
      await field.fill(value);
      await field.blur();
    });
  }

  /**
   * @param {string} label
   * @param {string} option
   */
  async choose(label, option) {
    await this.withField(label, (field) => field.selectOption({ label: option }));
  }

  /** @param {string} label */
  async tick(label) {
    await this.withField(label, (field) => field.click());
  }

  /** Goes to another link, as from the address bar. @param {string} hash */
  async follow(hash) {
    await this.page.evaluate((hash) => void (location.hash = hash), hash);
  }

  /** Waits for the address to be this link. @param {string} hash */
  async isAt(hash) {
    await this.page
      .waitForFunction((hash) => location.hash === hash, hash)
      .catch(() => assert.equal(new URL(this.page.url()).hash, hash));
  }

  hash() {
    return this.page.evaluate(() => location.hash);
  }

  /** Takes hints until the game is won, and gives their number. */
  async followHints() {
    let hints = 0;
    for (; (await this.count(".won")) === 0; hints++) {
      assert.ok(hints < 60, "the hints go round in circles");
      await this.page.locator("#controls .primary[name=Hint][aria-disabled=false]").click();
      await this.page.locator(".next").click();
    }
    return hints;
  }

  /** @param {string} text */
  async paste(text) {
    await this.tap("Paste");
    await this.page.getByLabel("Puzzle text").fill(text);
    await this.tap("Read");
  }

  /** @param {string} selector */
  count(selector) {
    return this.page.locator(selector).count();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** Reloads the page from its address, once that holds `part`. @param {string} part */
  async reloadWith(part) {
    await this.page.waitForFunction((part) => location.hash.includes(part), part);
    await this.reload();
  }
}
