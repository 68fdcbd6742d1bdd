// The camera's picture, kept fresh.

import { h } from "./dom.js";

const PREVIEW_MS = 350;

/** `shown` is told whether there is a picture. Call `stop` on it when its screen is left. */
export function preview(alt, shown = () => {}) {
  let open = true;
  const shows = (has) => () => {
    live.hidden = !has;
    shown(has);
    setTimeout(() => open && (live.src = `/api/camera/picture?${Date.now()}`), PREVIEW_MS);
  };
  const live = h("img.preview", { alt, hidden: true, src: "/api/camera/picture", onload: shows(true), onerror: shows(false) });
  live.stop = () => (open = false);
  return live;
}
