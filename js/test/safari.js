// Holds the page and the package to the features that Safari 16 has, by MDN's data. It goes by names, so it finds a
// member only if that Safari has none of the same name on any interface.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** @type {any} */
const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const oldest = 16;

/** These are used only where the browser has them, or do no harm where it does not. */
const optional = new Set(["DecompressionStream", "autocapitalize", "text-wrap", "resize", "user-select", "cursor"]);
/** These are names of slide's own. */
const own = new Set(["run", "draw", "drop"]);

/** @param {any} feature */
function works({ __compat: { support } }) {
  return ["safari", "safari_ios"].every((browser) => [support[browser]].flat().some((one) => (
    one && !one.prefix && !one.alternative_name && !one.flags && parseFloat(String(one.version_added).replace("≤", "")) <= oldest
    && !(parseFloat(one.version_removed) <= oldest))));
}

/** Returns the names, down to some depth of some trees, that no feature that works has. @param {number} depth @param {any[]} trees */
function lacking(depth, ...trees) {
  /** @type {Map<string, boolean>} */
  const names = new Map();
  /** @param {any} tree @param {number} left */
  function walk(tree, left) {
    for (const [key, feature] of Object.entries(tree).filter(([name]) => name !== "__compat")) {
      const name = key.replace(/_static$/, "");
      if (feature.__compat) names.set(name, Boolean(names.get(name)) || works(feature));
      if (left > 1) walk(feature, left - 1);
    }
  }
  for (const tree of trees) walk(tree, depth);
  return new Set([...names].filter(([, good]) => !good).map(([name]) => name));
}

/** What to look for in each kind of file, and the names that must not be found there. @type {Record<string, [RegExp, Set<string>][]>} */
const searches = {
  js: [
    [/(?<!\.)\.(\w+)\(/g, lacking(2, data.api, data.javascript.builtins, data.webassembly.api)],
    [/(?:new|instanceof) ([A-Z]\w+)/g, lacking(1, data.api, data.javascript.builtins)],
  ],
  css: [
    [/[{;]\s*([a-z][\w-]+):/g, lacking(1, data.css.properties)],
    [/[ (]([a-z][\w-]+)\(/g, lacking(3, data.css.types)],
    [/[\w\])]::?([a-z-]+)/g, lacking(1, data.css.selectors)],
    [/@([a-z-]+)/g, lacking(1, data.css["at-rules"])],
    [/@media[^{]*([<>])/g, new Set(works(data.css["at-rules"].media.range_syntax) ? [] : ["<", ">"])],
  ],
  html: [
    [/<([a-z]+)/g, lacking(1, data.html.elements)],
    [/ ([a-z]+)=/g, lacking(1, data.html.global_attributes)],
  ],
};

/** @param {string} kind @param {string} text */
const faultsIn = (kind, text) => (searches[kind] ?? []).flatMap(([pattern, lacked]) => [...text.matchAll(pattern)].map((match) => match[1])
  .filter((name) => lacked.has(name) && !optional.has(name) && !own.has(name)));

for (const [kind, text] of [["js", "notice.togglePopover()"], ["css", "a { color: light-dark(red, blue) }"], ["html", '<p popover="manual">']]) {
  if (faultsIn(kind, text).length === 0) throw new Error(`nothing is found wrong with ${text}`);
}
for (const folder of ["../lib/", "../../internal/web/page/", "../../internal/site/overlay/"].map((path) => new URL(path, import.meta.url))) {
  for (const name of readdirSync(folder).filter((file) => !/^(node|wasm_exec|solver\.bin)/.test(file))) {
    for (const fault of new Set(faultsIn(name.split(".").at(-1) ?? "", readFileSync(new URL(name, folder), "utf8")))) {
      console.error(`${name} uses ${fault}, which Safari ${oldest} lacks`);
      process.exitCode = 1;
    }
  }
}
