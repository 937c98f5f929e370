// Finds what built scripts and styles use that a browser lacks, by MDN's compatibility data.
// It goes by names, so a method is found only if nothing older in any browser has its name.
import { createRequire } from "node:module";
import postcss from "postcss";
import { parseSync, Visitor } from "vite";
import { OLDEST_BROWSERS } from "../../scripts/setup/browsers.ts";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { ...OLDEST_BROWSERS, safari_ios: OLDEST_BROWSERS.safari };
const isAtMost = (a, b) => a.localeCompare(b, "en", { numeric: true }) <= 0;

function isSupported({ __compat }) {
  if (!__compat) return true;
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat.support[browser]].flat().some((support) => {
      const { version_added: added, version_removed: removed, flags, prefix } = support;
      const isPlain = !flags && !prefix && !support.alternative_name;
      const isThere = added && added !== "preview" && isAtMost(added.replace("≤", ""), oldest);
      return isPlain && isThere && !(removed && isAtMost(removed, oldest));
    }),
  );
}

const isMissing = (feature) => !!feature && !isSupported(feature);
const own = (table, name) => (table && Object.hasOwn(table, name) ? table[name] : undefined);

const INTERFACES = { ...mdn.api, ...mdn.javascript.builtins, WebAssembly: mdn.webassembly.api };
const INSTANCES = {
  navigator: "Navigator",
  document: "Document",
  crypto: "Crypto",
  performance: "Performance",
};
const GLOBALS = { ...mdn.api.Window, ...INTERFACES };
const GLOBAL_OBJECTS = ["globalThis", "window", "self"];

/** The methods of objects that we cannot tell by name, and that every interface lacks or has too late. */
const MISSING_METHODS = (() => {
  const [missing, present] = [new Set(), new Set()];
  for (const members of Object.values(INTERFACES))
    for (const [name, feature] of Object.entries(members)) {
      if (name === "__compat") continue;
      const isStandard = !feature.__compat?.status?.experimental;
      if (isSupported(feature)) present.add(name.replace("_static", ""));
      else if (isStandard) missing.add(name);
    }
  return new Set([...missing].filter((name) => !present.has(name)));
})();

/** The missing features in these `[name, code]` pairs, which are read as one program. */
export function missingInScripts(scripts) {
  const [found, called, defined] = [new Set(), new Set(), new Set()];
  for (const [file, script] of scripts) {
    const [globals, declared] = [new Set(), new Set()];
    const define = ({ key }) => defined.add(key.name ?? key.value);
    const declare = ({ id }) => declared.add(id?.name);
    const use = ({ callee }) => {
      if (callee.type === "Identifier") globals.add(callee.name);
      else if (
        callee.type === "MemberExpression" &&
        !callee.computed &&
        callee.property.type === "Identifier"
      )
        called.add(callee.property.name);
    };
    new Visitor({
      MemberExpression({ object, property, computed }) {
        if (computed || object.type !== "Identifier") return;
        if (GLOBAL_OBJECTS.includes(object.name)) return void globals.add(property.name);
        globals.add(object.name);
        const members = own(INTERFACES, own(INSTANCES, object.name) ?? object.name);
        if (isMissing(own(members, `${property.name}_static`) ?? own(members, property.name)))
          found.add(`${object.name}.${property.name}`);
      },
      CallExpression(call) {
        use(call);
        // Where a regular expression's syntax is too new, the bundler leaves it to fail here.
        if (call.callee.name === "RegExp") checkFlags(call, found);
      },
      NewExpression(call) {
        use(call);
        if (call.callee.name === "RegExp") checkFlags(call, found);
      },
      VariableDeclaration: ({ kind }) => kind.endsWith("using") && found.add("using"),
      Property: define,
      TSMethodSignature: define,
      TSPropertySignature: define,
      MethodDefinition: define,
      PropertyDefinition: define,
      AssignmentExpression: ({ left }) => defined.add(left.property?.name),
      ImportSpecifier: ({ local }) => declared.add(local.name),
      FunctionDeclaration: declare,
      ClassDeclaration: declare,
      VariableDeclarator: declare,
    }).visit(parseSync(file, script).program);
    for (const name of globals)
      if (!declared.has(name) && name.length > 2 && isMissing(own(GLOBALS, name))) found.add(name);
  }
  for (const name of called)
    if (
      MISSING_METHODS.has(name) &&
      !defined.has(name) &&
      ![...found].some((each) => each.endsWith(`.${name}`))
    )
      found.add(`.${name}()`);
  return [...found].sort();
}

function checkFlags({ arguments: [, flags] }, found) {
  if ((flags?.value ?? flags?.quasis?.[0].value.raw)?.includes?.("v")) found.add("RegExp flag v");
}

/** CSS functions are filed under the types that they give, at any depth. */
function typesNamed(name, tree = mdn.css.types) {
  return Object.entries(tree).flatMap(([key, feature]) =>
    key === "__compat" ? [] : [...(key === name ? [feature] : []), ...typesNamed(name, feature)],
  );
}

/** The missing properties, keywords, functions, selectors and at-rules in a style sheet. */
export function missingInStyles(css) {
  const found = new Set();
  const note = (name, feature) => isMissing(feature) && found.add(name);
  postcss.parse(css).walk((node) => {
    if (node.type === "atrule") note(`@${node.name}`, own(mdn.css["at-rules"], node.name));
    if (node.type === "rule")
      for (const [whole, name] of node.selector.matchAll(/::?([a-z][\w-]*)/g))
        note(whole, own(mdn.css.selectors, name));
    if (node.type !== "decl") return;
    const property = own(mdn.css.properties, node.prop);
    const hasPrefixed = node.parent.some(({ prop }) => prop === `-webkit-${node.prop}`);
    // A touch screen has no cursor, and prefixed properties are meant for one engine.
    if (hasPrefixed || /^(-[a-z]|cursor$)/.test(node.prop)) return;
    if (isMissing(property)) return void found.add(node.prop);
    for (const [, word, isCall] of node.value.matchAll(/(?<![\w-])([a-z][\w-]*)(\()?/g)) {
      const types = isCall ? typesNamed(word) : [];
      if (types.length && types.every(isMissing)) found.add(`${word}()`);
      if (!isCall) note(`${node.prop}: ${word}`, own(property, word));
    }
  });
  return [...found].sort();
}
