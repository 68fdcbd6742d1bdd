// The button that undoes the latest change to a taught deck.

import { change } from "../api.js";
import { button, h } from "../dom.js";
import { t } from "../words.js";

const PATIENCE_MS = 30_000;

export function undoButton({ id, undo }) {
  const tap = () => change(`decks/${id}`, { patienceMs: PATIENCE_MS, body: JSON.stringify({ do: "undo", step: undo.step }) });
  return undo && button([h("span", t("Undo"), " "), h("small", undo.what)], tap, "undo", { "aria-label": t("Undo {what}", { what: undo.what }) });
}
