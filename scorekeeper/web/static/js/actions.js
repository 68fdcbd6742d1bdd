// What several screens share.

import { send, state, tryTo } from "./api.js";
import { pickCard } from "./cards.js";
import { button, toast } from "./dom.js";

export const correct = (number, set) => send({ event: "correct", of: number, set });

export async function misread(play) {
  const card = await pickCard("Which card is it really?", state);
  if (card) await correct(play.number, { card });
}

export function undoButton({ undo }) {
  const onclick = async () => (await send({ event: "undo", of: undo.number })) && toast(`Undone: ${undo.what}.`);
  return button("Undo", onclick, "", { disabled: !undo, "aria-label": undo ? `Undo ${undo.what}` : "Undo" });
}

export const cameraIsLive = ({ camera }) => ["watching", "no-pile", "far", "dark", "ended", "unsaved"].includes(camera.status);

/** Return an `update` that keeps a region drawn from what the server says at `path()`, as the game moves on. */
export function follow(element, path, build) {
  let wanted;
  return async (now) => {
    const version = `${now.game} ${now.events} ${path()}`;
    if (version === wanted) return;
    wanted = version;
    const answer = await tryTo(path());
    if (answer && version === wanted) element.show([answer, version], () => build(answer));
  };
}
