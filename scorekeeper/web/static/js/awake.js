// Keeps the screen on. Plain HTTP has no Wake Lock, but no device sleeps while a video with a sound track plays.

import { h } from "./dom.js";

let wanted = false;
let lock = null;
let video = null;

function silentVideo() {
  // iOS does not count a video that has `loop`, so this one is wound back instead.
  const ontimeupdate = () => video.currentTime > 2 && (video.currentTime = 0);
  video = h("video.awake", { src: "/static/awake.mp4", playsinline: true, "aria-hidden": true, tabindex: -1, ontimeupdate });
  document.body.append(video);
  return video;
}

function apply() {
  if (!wanted) {
    lock?.then((sentinel) => sentinel?.release());
    lock = null;
    video?.pause();
  } else if (document.hidden) {
    lock = null; // the browser has let go of it
  } else if (navigator.wakeLock) {
    lock ??= navigator.wakeLock.request("screen").catch(() => (lock = null));
  } else if ((video ?? silentVideo()).paused) {
    video.play().catch(() => {}); // refused until the first tap, which tries again
  }
}

export function stayAwake(on) {
  wanted = on;
  apply();
}

document.addEventListener("visibilitychange", apply);
document.addEventListener("click", apply);
