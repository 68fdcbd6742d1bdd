// Setting up the camera: a live picture, advice, and which camera to use.

import { change, state } from "../api.js";
import { button, h, region } from "../dom.js";
import { loaded } from "../load.js";

const PREVIEW_MS = 350;

function phoneHelp(invite) {
  return h("section.panel.invitation",
    h("div",
      h("h2", "Use a phone as the camera"),
      h("ol.steps",
        h("li", "The phone will warn once that the connection is not private. That is expected: the certificate was made by your own computer, and the pictures stay in your home."),
        h("li", "Scan this code with the phone. At the warning tap ", h("strong", "Advanced"), " and ", h("strong", "Proceed"), ", or on an iPhone ", h("strong", "Show Details"), " and ", h("strong", "visit this website"), "."),
        h("li", "Allow the camera, and prop the phone over the pile."))),
    h("img.qr", { src: invite.qr, alt: "QR code for the camera phone", "data-link": invite.link }));
}

export function camera() {
  const phone = region(".stack");
  const advice = h("p.advice", { role: "status" });
  const choices = loaded(() => "cameras", (offered) => offered.map(({ value, title }) =>
    button(title, () => change(`camera?choice=${value}`, { signal: null }), "", { "aria-pressed": value === state.cameraChoice })), // a camera may take long to open
  { selector: ".row", version: (now) => now.cameraChoice });
  let open = true;

  const refresh = () => setTimeout(() => open && (live.src = `/api/camera/picture?${Date.now()}`), PREVIEW_MS);
  const shows = (has) => () => {
    live.hidden = !has;
    refresh();
  };
  const live = h("img.preview", { alt: "What the camera sees, with the pile outlined", hidden: true, src: "/api/camera/picture", onload: shows(true), onerror: shows(false) });

  function update(now) {
    const filming = now.cameraChoice === "phone";
    if (advice.textContent !== now.camera.advice) advice.textContent = now.camera.advice;
    phone.show(filming, () => filming && loaded(() => "camera/phone", phoneHelp, { method: "POST", version: (later) => later.invitation }));
  }

  return {
    title: "Camera",
    content: [
      h("section.panel", advice, live, h("p.hint", "Look down on the pile from above or from the side, with room beside it for the leftovers.")),
      h("section.panel", h("h2", "Which camera?"), choices),
      phone,
    ],
    update,
    leave: () => (open = false),
  };
}
