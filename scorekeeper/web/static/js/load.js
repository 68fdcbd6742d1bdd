// The one way in which a screen fetches what it shows. It goes on trying for as long as the screen is up.

import { call, Refusal, state } from "./api.js";
import { h, pause, region } from "./dom.js";
import { t } from "./words.js";

const AGAIN_MS = 1000;
const mounted = new Set();

/**
 * A region drawn by `build(answer)` from what the server says at `path()`. It is fetched again whenever the path or
 * `version(state)` changes, and after the server restarts.
 */
export function loaded(path, build, { version = () => null, method = "GET", selector = ".stack", patienceMs } = {}) {
  const element = region(selector);
  let wanted;
  element.show("loading", () => h("p.loading", { role: "status" }, t("Loading…")));
  element.refresh = async () => {
    const asked = JSON.stringify([path(), state.run, version(state)]);
    if (asked === wanted) return;
    wanted = asked;
    for (; asked === wanted && mounted.has(element); await pause(AGAIN_MS)) {
      const answer = await call(path(), { method, patienceMs }).catch((error) => error);
      if (asked !== wanted) return;
      if (!(answer instanceof Error)) return element.show([answer, version(state)], () => build(answer));
      if (answer instanceof Refusal) element.show(answer.message, () => h("p.panel", { role: "status" }, answer.message));
      if (answer instanceof Refusal && !answer.passing) return;
    }
  };
  mounted.add(element);
  queueMicrotask(element.refresh);
  return element;
}

/** Bring every region on the page up to date, and forget those that have left it. */
export function refreshLoaded() {
  for (const element of mounted) {
    if (element.isConnected) element.refresh();
    else mounted.delete(element);
  }
}

/** A `version` for what changes with every event of the game in hand. */
export const eachEvent = (now) => [now.game, now.events];
