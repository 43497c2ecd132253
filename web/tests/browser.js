/** Serves the built site on loopback, under a path as a static host might, and opens it in headless Chromium. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

export const SITE = path.join(import.meta.dirname, "../../target/web");

const PREFIX = "/games/douse/";
const MEDIA_TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
  [".svg", "image/svg+xml"],
]);

function findChromium() {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("put chromium on PATH, or set CHROMIUM");
}

async function serve() {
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

export async function launch() {
  const { server, home } = await serve();
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  // Opening a tab takes longer than most tests, so they share one. The page stores nothing that could carry over.
  const page = await browser.newPage({ viewport: { width: 360, height: 740 }, reducedMotion: "reduce" });
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(60_000);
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
        await steps(new Visit(page));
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

  /** Waits until no search is running. */
  async idle() {
    await this.page.locator("body:not([data-busy]) #modes button").first().waitFor();
  }

  /** @param {string | RegExp} name A button's whole label, or a pattern in it. */
  async tap(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /**
   * @param {string} label
   * @param {string} value
   */
  async enter(label, value) {
    const input = this.page.locator("#settings, #panel").getByLabel(label, { exact: true });
    await input.fill(value);
    await input.blur();
  }

  /**
   * @param {string} label
   * @param {string} option
   */
  async choose(label, option) {
    await this.page.locator("#settings").getByLabel(label, { exact: true }).selectOption({ label: option });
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

  /** Reloads the page from its address, once that holds `part`. @param {string} part */
  async reloadWith(part) {
    await this.page.waitForFunction((part) => location.hash.includes(part), part);
    await this.page.reload();
  }
}
