// Names in little room. Where two begin alike, the letters in which they differ are the last to be cut.

import { h } from "./dom.js";

const ALIKE = 3;
const TELLING = 3;

const sharedStart = (letters, other) => [...letters, null].findIndex((letter, i) => letter !== other[i]);

/** Split a name into its beginning, the letters that tell it from the others, and the rest. */
function parted(name, players) {
  const letters = [...name];
  const others = players.filter((player) => player.name !== name).map((player) => [...player.name]);
  const shared = Math.max(0, ...others.map((other) => sharedStart(letters, other)));
  if (shared < ALIKE) return [letters, [], []];
  const word = letters.lastIndexOf(" ", shared - 1) + 1;
  const from = word && shared - word <= TELLING ? word : shared - (TELLING - 1);
  const to = Math.max(from + TELLING, shared + 1);
  return [letters.slice(0, from), letters.slice(from, to), letters.slice(to)];
}

/** A name that shrinks to its room. */
export function fittedName(name, players) {
  const [start, telling, rest] = parted(name, players).map((letters) => letters.join(""));
  return telling ? h("bdi.name.parted", h("span", start), h("span", telling), rest && h("span", rest)) : h("bdi.name", name);
}

/** A name of at most so many letters. */
export function shortName(name, players, most) {
  const [start, telling, rest] = parted(name, players);
  if (start.length + telling.length + rest.length <= most) return name;
  if (start.length + telling.length < most) return `${[...name].slice(0, most - 1).join("")}…`;
  return `${start.slice(0, most - 1 - telling.length).join("")}…${telling.join("")}`;
}
