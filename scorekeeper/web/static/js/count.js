// Counting one heap of leftovers: from the camera, from photos, by tapping cards, or by typing points.

import { cameraIsLive } from "./actions.js";
import { call, state, tryTo } from "./api.js";
import { cardGrid, drawCard, pickCard, title } from "./cards.js";
import { ask, button, fileButton, h, pause, PHOTO, region } from "./dom.js";

const SCAN_EVERY_MS = 900;
const UNREAD = { card: null, sure: false };

const cardsOf = (scan) => [...scan.cards, ...Array.from({ length: scan.unread }, () => ({ ...UNREAD }))];
const names = (cards) => cards.map((one) => one.card).sort().join();

/** Return `cards` less those of `counted`, or null if they are not all there. */
function less(cards, counted) {
  const rest = [...cards];
  for (const { card } of counted) {
    const place = rest.findIndex((one) => one.card === card);
    if (place < 0) return null;
    rest.splice(place, 1);
  }
  return rest;
}

export class Heap {
  /** `left` is what a round being edited held: points, or cards. */
  constructor(left) {
    this.kept = Array.isArray(left) ? left.map((card) => ({ card, sure: true })) : [];
    this.live = []; // what the camera sees now; replaced by each scan until it is kept
    this.typed = typeof left === "number" ? String(left) : "";
    this.watching = left === undefined && cameraIsLive(state);
    this.typing = !this.watching && !Array.isArray(left);
    this.picture = null;
  }

  get cards() {
    return [...this.kept, ...this.live];
  }

  get left() {
    return this.typing ? this.points : this.cards.map((one) => one.card).filter(Boolean);
  }

  get points() {
    if (this.typing) return this.typed.split("+").reduce((sum, part) => sum + Number(part), 0);
    return this.left.reduce((sum, card) => sum + state.points[card], 0);
  }

  get counted() {
    return this.typing ? /\d/.test(this.typed) : this.left.length > 0;
  }
}

/** The controls for whichever heap `show` was last given. */
export function counter(changed) {
  const element = region(".counter");
  let heap = null;
  let inView = []; // the camera's last word
  let taken = []; // cards still in view that are counted already
  let open = true;

  function keepLive() {
    if (heap.watching) taken = inView.filter((one) => one.card);
    heap.kept.push(...heap.live.splice(0));
    heap.watching = false;
  }

  const edit = (work) => async (...given) => {
    await work(...given);
    changed();
  };

  async function watch() {
    for (let last = null; open; await pause(SCAN_EVERY_MS)) {
      const target = heap;
      if (!target?.watching || target.typing || document.hidden) continue;
      const scan = await call("scan", { method: "POST" }).catch(() => null);
      if (!scan || target !== heap || !heap.watching) continue;
      const cards = cardsOf(scan);
      // A passing hand must not change the total just as someone confirms it.
      const steady = names(cards) === last;
      last = names(cards);
      if (!steady && (heap.live.length || taken.length)) continue;
      inView = cards;
      if (!less(cards, taken)) taken = [];
      Object.assign(heap, { live: less(cards, taken), picture: scan.picture });
      changed();
    }
  }

  const change = edit(async (one) => {
    keepLive();
    const remove = (answer) => button("Remove this card", () => answer("remove"), "danger");
    const card = await pickCard(one.card ? `Change the ${title(one.card)}` : "Which card is it?", state, remove);
    if (card === "remove") heap.kept.splice(heap.kept.indexOf(one), 1);
    else if (card) Object.assign(one, { card, sure: true });
  });

  const tapCards = edit(() => {
    keepLive();
    heap.typing = false;
    const sum = h("span", { role: "status" });
    const add = edit((card) => {
      heap.kept.push({ card, sure: true });
      sum.textContent = `Added ${title(card)}: ${heap.points} points so far`;
    });
    return ask("Tap each card", (answer) => [h(".row", button("Done", answer, "primary"), sum), cardGrid(Object.keys(state.points), add)]);
  });

  const addPhoto = edit(async (photo) => {
    const target = heap;
    keepLive();
    Object.assign(target, { typing: false, busy: true });
    changed();
    const scan = await tryTo("scan", { method: "POST", body: photo });
    Object.assign(target, { busy: false, picture: scan?.picture, empty: scan && !cardsOf(scan).length });
    if (scan) target.kept.push(...cardsOf(scan));
  });

  const scanMore = edit(() => {
    if (!heap.typing) keepLive();
    Object.assign(heap, { watching: true, typing: false });
  });

  const press = edit((key) => {
    if (key === "Backspace") heap.typed = heap.typed.slice(0, -1);
    else if (key === "+" ? /\d$/.test(heap.typed) : !/\d{4}$/.test(heap.typed)) heap.typed += key;
  });

  function onKey(event) {
    if (heap?.typing && /^([\d+]|Backspace)$/.test(event.key) && !event.target.closest("select, dialog")) press(event.key);
  }

  const keypad = () => h(".keypad",
    h("output", { "aria-label": "Points typed" }, heap.typed.replaceAll("+", " + ") || h("span.hint", "Type the points")),
    [..."123456789+0"].map((key) => button(key, () => press(key))),
    button("⌫", () => press("Backspace"), "", { "aria-label": "Delete a digit" }));

  function advice() {
    const unread = heap.cards.filter((one) => !one.card).length;
    if (heap.busy) return "Reading the photo…";
    if (unread) return `${unread} could not be read, and ${unread === 1 ? "is" : "are"} not in the total. Tap the question mark.`;
    if (heap.cards.some((one) => !one.sure)) return "Check the cards marked “Sure?”. Tap any card to change it.";
    if (heap.watching && !heap.live.length) return `Spread ${heap.kept.length || taken.length ? "the next" : "the"} cards face up beside the pile.`;
    return heap.empty ? "No cards were found in that photo." : "Tap any card to change or remove it.";
  }

  const chip = (one) => button(
    [one.card ? drawCard(one.card) : h("span.unread", "?"), h("small", !one.card ? "Which?" : one.sure ? state.points[one.card] : "Sure?")],
    () => change(one), `bare.${one.sure ? "" : "unsure"}`,
    { "aria-label": one.card ? `${title(one.card)}${one.sure ? "" : ", not sure"}` : "A card that could not be read" });

  const picture = h("img.scanned", { alt: "The cards, with what was read marked on them" });
  const build = () => [
    h(".row.ways",
      cameraIsLive(state) && button(heap.typing ? "Use the camera" : "Scan more", scanMore),
      fileButton("Take a photo", PHOTO, addPhoto),
      button("Tap cards", tapCards),
      !heap.typing && button("Type points", edit(() => (heap.typing = true)))),
    heap.typing ? keypad() : [h("p.advice", advice()), h(".leftovers", heap.cards.map(chip)), heap.picture && picture],
  ];

  document.addEventListener("keydown", onKey);
  queueMicrotask(watch);
  return {
    element,
    show(next, key) {
      if (heap && next !== heap) keepLive();
      heap = next;
      if (heap.picture) picture.src = heap.picture;
      element.show([key, { ...heap, picture: Boolean(heap.picture) }, cameraIsLive(state)], build);
    },
    close() {
      open = false;
      document.removeEventListener("keydown", onKey);
    },
  };
}
