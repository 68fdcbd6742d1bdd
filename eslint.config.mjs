import js from "@eslint/js";
import globals from "globals";

// The files of version 0.1.0 are not linted. Every other one is.
const UNLINTED = [
  "{actions,api,awake,cards,dom,main,phone,sound}.js",
  "screens/{camera,challenge,connect,games,menu,play,players,race,rules,score,sheet,start,timeline,win}.js",
];

export default [
  { ignores: [".venv/", "build/", ...UNLINTED.map((files) => `scorekeeper/web/static/js/${files}`)] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
