// Packs the package, installs it outside the checkout, and uses it as its README says: in Node, and in Chromium through Vite.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

const source = fileURLToPath(new URL("..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "slide-solver-"));
after(() => rmSync(project, { recursive: true }));

const { NODE_TEST_CONTEXT: _, ...env } = process.env;
const run = (command, ...args) => execFileSync(command, args, { cwd: project, encoding: "utf8", timeout: 600_000, env: { ...env, SLIDE_CACHE: join(project, "cache") } });

writeFileSync(join(project, "package.json"), '{"type": "module"}');
run("npm", "pack", "--silent", source);
run("npm", "install", "--offline", "--no-audit", "--no-fund", readdirSync(project).find((name) => name.endsWith(".tgz")));

const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(project, "node_modules/slide-solver/README.md"), "utf8"));
const printed = [...example.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]);
writeFileSync(join(project, "example.js"), example);

test("it carries the licences", () => {
  const licences = readFileSync(join(project, "node_modules/slide-solver/lib/licences.txt"), "utf8");
  for (const title of ["slide/slide/LICENSE", "Go and its standard library", "golang.org/x/image"]) assert.ok(licences.includes(title), title);
});

test("the example runs in Node, which then ends", () => {
  assert.equal(printed.length, 5);
  assert.deepEqual(run("node", "example.js").trim().split("\n"), printed);
});

test("the functions", () => {
  copyFileSync(join(source, "test/functions.js"), join(project, "functions.js"));
  execFileSync("go", ["build", "-o", join(project, "slide"), "../cmd/slide"], { cwd: source });
  run("node", "--test-reporter=spec", "--test-reporter-destination=stderr", "functions.js");
});

test("its types are found", () => {
  writeFileSync(join(project, "typed.ts"), 'import { solve } from "slide-solver";\nexport const length: number = (await solve("1 2/0 3")).length;\n');
  run(join(source, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts");
});

const servers = {
  async "as it is developed"(config) {
    return (await createServer(config)).listen();
  },
  async "once it is built"(config) {
    await build(config);
    return preview(config);
  },
};
for (const [name, serve] of Object.entries(servers)) {
  test(`the example runs in Chromium through Vite, ${name}`, { timeout: 120_000 }, async (t) => {
    writeFileSync(join(project, "index.html"), '<link rel="icon" href="data:,"><script type="module" src="example.js"></script>');
    const local = { host: "127.0.0.1", port: 0 };
    const server = await serve({ root: project, logLevel: "warn", server: local, preview: local });
    t.after(() => server.close());
    const executablePath = run("sh", "-c", "command -v chromium || command -v chromium-browser || command -v google-chrome").trim();
    const browser = await chromium.launch({ executablePath });
    t.after(() => browser.close());
    const page = await browser.newPage();
    const lines = [];
    const done = new Promise((resolve, reject) => {
      page.on("pageerror", reject);
      page.on("console", (message) => message.type() === "log" && lines.push(message.text()) === printed.length && resolve());
    });
    await page.goto(server.resolvedUrls.local[0]);
    await done;
    assert.deepEqual(lines, printed);
  });
}
