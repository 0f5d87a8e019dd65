// Lists the features of the web that a script or a style sheet uses, by their paths in MDN's compatibility data.
import { createRequire } from "node:module";
import ts from "typescript";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// The compiler declares these members apart from the interfaces that MDN lists them under.
const HOMES = { ParentNode: "Element", ChildNode: "Element", ReadonlyArray: "Array", Body: "Response" };

function entryAt(path) {
  return path.split(".").reduce((entry, key) => entry?.[key], data)?.__compat;
}

function pathsOfMember(symbol) {
  return (symbol?.declarations ?? []).flatMap((declaration) => {
    if (!/\/lib\.[\w.]+\.d\.ts$/.test(declaration.getSourceFile().fileName)) return [];
    const owner = declaration.parent.name?.text?.replace(/Constructor$/, "");
    const path = owner ? `${HOMES[owner] ?? owner}.${symbol.name}` : symbol.name;
    return [`api.${path}`, `api.Window.${path}`, `javascript.builtins.${path}`];
  });
}

/** By the name of each script. */
export function featuresOfScripts(paths) {
  const options = { allowJs: true, noEmit: true, lib: ["lib.es2022.d.ts", "lib.dom.d.ts"], types: [] };
  const program = ts.createProgram(paths, options);
  const checker = program.getTypeChecker();
  const featuresOf = (path) => {
    const found = [];
    const visit = (node) => {
      if (ts.isIdentifier(node)) found.push(...pathsOfMember(checker.getSymbolAtLocation(node)));
      ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(path));
    return found;
  };
  return new Map(paths.map((path) => [path, featuresOf(path)]));
}

/** What is under `@supports`, or follows another value for the same property, has something to fall back on. */
export function featuresOfStyles(text) {
  const css = text.replace(/\/\*[^]*?\*\//g, "").replace(/^@supports[^]*?^\}/gm, "");
  const found = /@media[^{]*[<>]/.test(css) ? ["css.at-rules.media.range_syntax"] : [];
  for (const [, selector, body] of css.matchAll(/([^{}]+)\{([^{}]*)\}/g)) {
    found.push(...[...selector.matchAll(/:([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`));
    const declared = [...body.matchAll(/([a-z-]+):([^;]+);/g)];
    declared.forEach(([, property, value], index) => {
      if (declared[index - 1]?.[1] === property) return;
      found.push(`css.properties.${property}`, `css.properties.${property}.${value.trim()}`);
      found.push(...[...value.matchAll(/([a-z-]+)\(/g)].map(([, name]) => `css.types.${name}`));
      if (/\dcq[a-z]/.test(value)) found.push("css.types.length.container_query_length_units");
      if (/\d[dsl]v[hw]/.test(value)) found.push("css.types.length.viewport_percentage_units_dynamic");
      if (property.endsWith("gap") && value.trim() !== "0" && !/display: grid/.test(body))
        found.push("css.properties.gap.flex_context");
    });
  }
  return found;
}

/** Those that some of these browsers lack. `oldest` has a version for each. */
export function tooNew(features, oldest) {
  const lacks = (support, version) =>
    [support].flat().every(({ version_added: added, flags, prefix, alternative_name: alias }) => {
      return !added || flags || prefix || alias || !(parseFloat(added.replace("≤", "")) <= version);
    });
  return [...new Set(features)].filter((path) => {
    const entry = entryAt(path);
    return entry && Object.entries(oldest).some(([browser, version]) => lacks(entry.support[browser], version));
  });
}
