// The second of a double tap does nothing, whether it lands on the same button or on what has slid beneath the finger.

import { addToToast } from "./dom.js";
import { t } from "./words.js";

const SOON_MS = 400;
const NEAR_PX = 32;

export function mergeDoubleTaps() {
  let first = null;
  addEventListener("click", (event) => {
    if (!event.detail) return; // the keyboard's, or the page's own
    const repeats = Boolean(event.target.closest("[data-repeats]")); // 55 and twin cards are tapped twice on purpose
    const near = first && Math.hypot(event.clientX - first.x, event.clientY - first.y) < NEAR_PX;
    if (near && event.timeStamp - first.at < SOON_MS && !(repeats && first.repeats)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      addToToast(t("A double tap counts once."));
    } else {
      first = event.target.closest("a, button") && { x: event.clientX, y: event.clientY, at: event.timeStamp, repeats };
    }
  }, true);
}
