// How a player is drawn: their colour and their animal. The server says who has which.

import { h } from "./dom.js";
import { tc } from "./words.js";

export const COLORS = {
  red: ["#f0484f", tc("player's colour", "Red")],
  blue: ["#2f8df0", tc("player's colour", "Blue")],
  green: ["#2fb15a", tc("player's colour", "Green")],
  yellow: ["#f0b818", tc("player's colour", "Yellow")],
  purple: ["#a065f0", tc("player's colour", "Purple")],
  teal: ["#12c5c5", tc("player's colour", "Turquoise")],
  pink: ["#f583c4", tc("player's colour", "Pink")],
  brown: ["#a56d40", tc("player's colour", "Brown")],
  lime: ["#b0d028", tc("player's colour", "Lime")],
  grey: ["#8088a8", tc("player's colour", "Grey")],
};

// None is newer than Unicode 9, which iOS 10, Android 7 and Windows 10 draw.
export const ANIMALS = {
  panda: ["🐼", tc("animal", "Panda")],
  lion: ["🦁", tc("animal", "Lion")],
  rabbit: ["🐰", tc("animal", "Rabbit")],
  penguin: ["🐧", tc("animal", "Penguin")],
  frog: ["🐸", tc("animal", "Frog")],
  fox: ["🦊", tc("animal", "Fox")],
  unicorn: ["🦄", tc("animal", "Unicorn")],
  dog: ["🐶", tc("animal", "Dog")],
  octopus: ["🐙", tc("animal", "Octopus")],
  cat: ["🐱", tc("animal", "Cat")],
  monkey: ["🐵", tc("animal", "Monkey")],
  turtle: ["🐢", tc("animal", "Turtle")],
  pig: ["🐷", tc("animal", "Pig")],
  owl: ["🦉", tc("animal", "Owl")],
  elephant: ["🐘", tc("animal", "Elephant")],
  tiger: ["🐯", tc("animal", "Tiger")],
  whale: ["🐳", tc("animal", "Whale")],
  bee: ["🐝", tc("animal", "Bee")],
  horse: ["🐴", tc("animal", "Horse")],
  bear: ["🐻", tc("animal", "Bear")],
};

/** Attributes for `h` that set `--seat`. */
export const inColor = ({ color }) => ({ "--seat": COLORS[color][0] });

/** The animal on a disc of the colour, 1.6em across. It is drawn by the style sheet, so it is no part of any text. */
export function animalOf(player) {
  const [picture, word] = ANIMALS[player.animal];
  return h("span.animal", { ...inColor(player), "data-picture": picture, role: "img", "aria-label": word });
}

/** For a control or a heading that is called by the player's name, so that a screen reader says only that. */
export function besideName(player) {
  const animal = animalOf(player);
  animal.setAttribute("aria-hidden", true);
  return animal;
}
