// Tells the styles how much room a box has, since Safari 15 has no container queries.

const LOW_PX = 380;

export function measureRoom(box) {
  new ResizeObserver(([{ contentRect: { width, height } }]) => {
    box.style.setProperty("--w", `${width / 100}px`);
    box.style.setProperty("--h", `${height / 100}px`);
    box.classList.toggle("low", height <= LOW_PX);
  }).observe(box);
}
