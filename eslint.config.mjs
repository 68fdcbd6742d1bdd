import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

const SCRIPTS = "scorekeeper/web/static/**/*.js";
const NEWER = "Safari 15.6 lacks this.";

// The files of version 0.1.0 are held only to what Safari 15.6 has. Every other one is linted in full.
const FIRST_VERSION = [
  "{actions,api,awake,cards,dom,main,phone,sound}.js",
  "screens/{camera,challenge,connect,games,menu,play,players,race,rules,score,sheet,start,timeline,win}.js",
];

// An iterator's map and filter cannot be told from an array's without types. The browser tests take them away instead.
const afterEs2022 = Object.entries(es.configs["flat/restrict-to-es2022"].rules).filter(([rule]) => !/iterator-prototype|findlast/.test(rule));

const scriptsForSafari = {
  files: [SCRIPTS],
  languageOptions: { ecmaVersion: 2022 },
  plugins: { compat, "es-x": es },
  settings: { browsers: ["safari 15.6", "ios_saf 15.6"], lintAllEsApis: true, "es-x": { aggressive: true } },
  rules: {
    ...Object.fromEntries(afterEs2022),
    "compat/compat": "error",
    "es-x/no-class-static-block": "error",
    "es-x/no-regexp-lookbehind-assertions": "error",
    // The plugin misses static methods, and those of elements.
    "no-restricted-properties": ["error",
      ...["AbortSignal.any", "AbortSignal.timeout", "URL.canParse", "URL.parse"].map((name) => name.split("."))
        .map(([object, property]) => ({ object, property, message: NEWER })),
      ...["checkVisibility", "requestSubmit", "showPicker", "showPopover", "startViewTransition"].map((property) => ({ property, message: NEWER }))],
  },
};

// What every browser had by the end of 2021 is in Safari 15.2. The exceptions are those that MDN lists for 15.6.
const stylesForSafari = {
  files: ["scorekeeper/web/static/**/*.css"],
  language: "css/css",
  plugins: { css },
  rules: {
    "css/use-baseline": ["error", {
      available: 2021,
      allowFunctions: ["color-mix"], // see below
      allowProperties: ["accent-color", "appearance", "contain", "outline", "paint-order", "rotate", "scale", "translate"],
      allowPropertyValues: { "align-content": ["start", "end"], "align-self": ["start", "end"], "overflow-wrap": ["anywhere"] },
      allowSelectors: ["backdrop", "focus-visible", "has"],
      allowUnits: ["dvh"],
    }],
    // That rule does not look inside functions or at a media query's form, and takes no @supports for a function.
    "no-restricted-syntax": ["error",
      { selector: "Function Dimension[unit=/^(cq.*|r?lh)$/], FeatureRange", message: NEWER },
      { selector: "Function[name=color-mix]:not(Atrule[name=supports] *)", message: NEWER }],
  },
};

export default [
  { ignores: [".venv/", "build/"] },
  { files: ["**/*.{js,mjs}"], ignores: FIRST_VERSION.map((files) => `scorekeeper/web/static/js/${files}`), ...js.configs.recommended },
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.browser } },
  scriptsForSafari,
  stylesForSafari,
];
