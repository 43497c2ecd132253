/** The page on a host that is slow, that goes away, and that gets new releases. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { pageFiles, siteOf } from "../build.js";
import { MEDIA_TYPES, startChromium, Visit } from "./browser.js";

const PREFIX = "/games/douse/";

/** A release whose index, styles and script each say which it is. @param {string} name */
function release(name) {
  const files = pageFiles();
  /** @type {(file: string, text: string) => unknown} */
  const append = (file, text) => files.set(file, Buffer.from(String(files.get(file)) + text));
  append("index.html", `<i id="release" hidden>${name}</i>`);
  append("page.css", `:root { --release: ${name}; }`);
  append("main.js", `document.body.dataset.release = "${name}";`);
  return siteOf(files);
}

const [first, second] = [release("first"), release("second")];
const browser = await startChromium();
after(() => browser.close());

/**
 * Runs `steps` in a browser that has never seen the host, which lets everything be cached for an hour.
 * @param {(visit: Visit, host: { home: string, site: Map<string, Buffer>, cuts: RegExp | null, asked: string[] }) => Promise<void>} steps
 * @param {"allow" | "block"} serviceWorkers
 */
async function withHost(steps, serviceWorkers = "allow") {
  /** @type {Parameters<typeof steps>[1]} */
  const host = { home: "", site: first, cuts: null, asked: [] };
  const server = createServer((request, response) => {
    const file = new URL(request.url ?? "", "http://localhost").pathname.slice(PREFIX.length) || "index.html";
    const contents = host.site.get(file);
    host.asked.push(file);
    if (host.cuts?.test(file)) return void request.socket.destroy();
    if (!contents) return void response.writeHead(404).end();
    const type = MEDIA_TYPES.get(path.extname(file)) ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "max-age=3600" }).end(contents);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  host.home = `http://127.0.0.1:${port}${PREFIX}`;
  const page = await browser.newPage({ viewport: { width: 360, height: 640 }, serviceWorkers });
  page.setDefaultTimeout(60_000);
  try {
    await steps(new Visit(page), host);
  } finally {
    await page.context().close();
    server.close().closeAllConnections();
  }
}

/** Opens the page anew, and gives the release of its index, styles and script. @param {Visit} visit @param {string} home */
async function open(visit, home) {
  await visit.page.goto("about:blank");
  await visit.page.goto(`${home}#5x5`);
  await visit.sees("15 presses");
  return visit.page.evaluate(() => [
    document.getElementById("release")?.textContent,
    getComputedStyle(document.documentElement).getPropertyValue("--release"),
    document.body.dataset.release,
  ]);
}

/** Waits until the browser keeps this release, and no other. @param {Visit} visit @param {Map<string, Buffer>} site */
async function keeps({ page }, site) {
  const folder = path.dirname([...site.keys()].find((file) => file.endsWith("main.js")) ?? "");
  const isKept = async (/** @type {string} */ folder) => {
    const [names, { active }] = [await caches.keys(), await navigator.serviceWorker.ready];
    return active?.state === "activated" && names.length === 1 && names[0].endsWith(folder);
  };
  const deadline = Date.now() + 60_000;
  while (!(await page.evaluate(isKept, folder))) {
    assert.ok(Date.now() < deadline, `release ${folder} was not kept`);
    await page.waitForTimeout(100);
  }
}

test("after one visit it works with no connection, and takes up each release whole", () =>
  withHost(async (visit, host) => {
    await open(visit, host.home);
    await keeps(visit, first);
    const devtools = await visit.page.context().newCDPSession(visit.page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );

    host.cuts = /./;
    await devtools.send("Network.clearBrowserCache");
    assert.deepEqual(await open(visit, host.home), ["first", "first", "first"]);

    // The connection is lost while the new release is on its way.
    Object.assign(host, { site: second, cuts: /core\.wasm/ });
    await visit.page.reload();
    await visit.sees(/connection/, "#notice-text");
    host.cuts = /./;
    assert.deepEqual(await open(visit, host.home), ["first", "first", "first"]);

    host.cuts = null;
    assert.deepEqual(await open(visit, host.home), ["second", "second", "second"]);
    await keeps(visit, second);
    host.cuts = /./;
    await devtools.send("Network.clearBrowserCache");
    assert.deepEqual(await open(visit, `${host.home}index.html?from=a-friend`), ["second", "second", "second"]);
  }));

test("an open page needs its host no more, even after a search is cancelled", () =>
  withHost(async (visit, host) => {
    await visit.page.goto(`${host.home}#159x159`);
    await visit.page.locator("#cancel").waitFor();
    Object.assign(host, { cuts: /./, asked: [] });
    await (await visit.page.context().newCDPSession(visit.page)).send("Network.clearBrowserCache");
    await visit.tap("Cancel");
    await visit.page.evaluate(() => (location.hash = "#5x5"));
    await visit.sees("15 presses");
    assert.deepEqual(
      host.asked.filter((file) => /\.(js|wasm)$/.test(file)),
      [],
    );
  }, "block"));

/** Opens the page while its core is held back, and gives what lets that through. @param {Visit} visit @param {string} home */
async function openWithoutCore({ page }, home) {
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((resolve) => void page.route("**/core.wasm", resolve));
  await page.goto(home);
  const route = await held;
  return () => route.continue();
}

test("no button offers itself before it can answer", () =>
  withHost(async (visit, host) => {
    const sendCore = await openWithoutCore(visit, host.home);
    assert.deepEqual(await visit.page.getByRole("button", { disabled: false }).allTextContents(), []);
    await sendCore();
    await visit.paste("010\n111\n010");
    await visit.sees("1 press,");
  }, "block"));

test("a file that is dropped while the page loads is read once it can be", () =>
  withHost(async (visit, host) => {
    const sendCore = await openWithoutCore(visit, host.home);
    const isLeftToBrowser = await visit.page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["11\n11"], "board.txt"));
      return document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    });
    assert.equal(isLeftToBrowser, false);
    await sendCore();
    await visit.sees("4 presses");
  }, "block"));

test("a lost connection is named as such", () =>
  withHost(async (visit, host) => {
    host.cuts = /\/worker\.js/;
    await visit.page.goto(host.home);
    await visit.sees(/connection/, "#notice-text");
    assert.doesNotMatch(await visit.page.locator("body").innerText(), /memory/);
  }, "block"));
