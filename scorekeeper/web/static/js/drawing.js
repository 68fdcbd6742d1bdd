// A card, drawn from what its deck says of it. Signs stand for effects, so a new deck needs no new drawing.

import { colorOf, faceOf, ink, sideOf } from "./deck.js";
import { h } from "./dom.js";

const LONGEST_MARK = 8;
const little = (x, y, angle, kind = "sign") => h(`rect.${kind}`, { x: -6, y: -9, width: 12, height: 18, rx: 2, transform: `translate(${x} ${y}) rotate(${angle})` });
const scaled = (x, y, scale, ...parts) => h("g", { transform: `translate(${x} ${y}) scale(${scale}) translate(-28 -44)` }, parts);

// The first that a card has is its sign.
const SIGNS = {
  SKIP: () => h("path.line", { d: "M28 33a11 11 0 1 0 0 22 11 11 0 0 0 0-22zM20.5 51.5l15-15" }),
  SKIP_ALL: () => [h("path.line", { d: "M39 46a11.5 11.5 0 1 1-5-11.5" }), h("path.sign", { d: "M41 40l-12-1 8-10z" })],
  REVERSE: () => [-55, 125].map((angle) => h("path.sign", { d: "M-4-1.5q0-6.5 6-6.5h8v-4l10 7.5-10 7.5v-4.5z", transform: `translate(28 44) rotate(${angle})` })),
  FLIP: () => [little(21, 50, -14, "hollow"), little(35, 50, 14), h("path.sign", { d: "M16 37q9-15 21-6l3-3 1 11-11-1 3-3q-8-6-17 2z" })],
  DISCARD_ALL: () => [[-24, 0, 24].map((angle) => little(28 + angle / 3, 36 + Math.abs(angle) / 10, angle)), h("path.sign", { d: "M24 49h8v5h5l-9 9-9-9h5z" })],
  VICTIM_NAMES: () => [h("circle.hollow", { cx: 28, cy: 44, r: 15 }), words("?", 44, 24)],
  DRAW_UNTIL: () => words("+?"),
};

function words(text, y = 44, size = [0, 38, 27][[...text].length] ?? 52 / [...text].length + 4) {
  return [
    h("text.sign", { x: 28, y: y + size * 0.35, "font-size": size }, text),
    ["6", "9"].includes(text) && h("rect.sign", { x: 19, y: y + size * 0.42, width: 18, height: 3 }),
  ];
}

const signOf = ({ effects }) => Object.entries(SIGNS).find(([effect]) => effects.includes(effect))?.[1]();
const fitted = (mark) => ([...mark].length > LONGEST_MARK ? `${[...mark].slice(0, LONGEST_MARK - 1).join("")}…` : mark);

function middle(face) {
  const sign = signOf(face);
  if (sign && face.mark) return [scaled(30, 31, 0.7, sign), words(face.mark, 54)];
  return sign ?? words(fitted(face.mark));
}

function quarters(colors) {
  const wedges = ["M28 44V9a20 35 0 0 1 20 35z", "M28 44h20a20 35 0 0 1-20 35z", "M28 44v35A20 35 0 0 1 8 44z", "M28 44H8A20 35 0 0 1 28 9z"];
  return wedges.map((d, i) => h("path.face", { d, ...ink(colors[i % colors.length]) }));
}

const pip = (kind, color, x, y, size) => h(`path.${kind}`, { d: colorOf(color).shape, transform: `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`, ...ink(color) });

function withAnOval(face, side) {
  const corner = () => face.color && pip("corner", face.color, 11.5, 11.5, 10);
  return [
    h("rect.face", { x: 3, y: 3, width: 50, height: 82, rx: 4 }),
    h("g", { transform: "rotate(24 28 44)" }, face.color ? h("ellipse.paper", { cx: 28, cy: 44, rx: 20, ry: 35 }) : quarters(side.colors)),
    middle(face), corner(), h("g", { transform: "rotate(180 28 44)" }, corner()),
  ];
}

function withPips(face, side) {
  if (face.color) return [h("text.rank", { x: 28, y: 38, "font-size": 34 }, face.mark), pip("face", face.color, 28, 61, 32)];
  return [
    h("text.rank", { x: 28, y: 30, "font-size": Math.min(16, 76 / [...fitted(face.mark)].length) }, fitted(face.mark)),
    side.colors.map((color, i) => pip("face", color, i === 0 || i === 3 ? 18 : 38, i < 2 ? 48 : 68, 17)),
  ];
}

/** `from` is the deck in whose manner it is drawn, if that is not the one being played with. */
export function drawCard(card, from) {
  const [face, side] = [faceOf(card), sideOf(card, from)];
  const kinds = [!face.color && "black", side.dark && "dark"].filter(Boolean).join(".");
  return h(`svg.card.${kinds}`, { viewBox: "0 0 56 88", role: "img", "aria-label": face.title, ...ink(face.color) },
    h("rect.paper.edge", { x: 0.4, y: 0.4, width: 55.2, height: 87.2, rx: 6 }),
    (colorOf(side.colors[0]).suit ? withPips : withAnOval)(face, side));
}
