import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE } from "./browser.js";

const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const sizes = files.map((file) => gzipSync(readFileSync(path.join(file.parentPath, file.name))).length);
const total = sizes.reduce((sum, size) => sum + size);

test("the download is under 500 KB with gzip", () => {
  assert.ok(total < 500_000, `it is ${total} bytes`);
});
