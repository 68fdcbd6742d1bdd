// Setting up the camera: a live picture, advice, and which camera to use.

import { change, state } from "../api.js";
import { button, h, name, region } from "../dom.js";
import { loaded } from "../load.js";
import { preview } from "../preview.js";
import { lessonLink, wantsALesson, whereToTeach } from "../teach/offer.js";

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

/** A name at the picture's edge, on the side where that player's arm comes in. */
function seat({ player, bearing, guess }) {
  const [x, y] = [Math.cos((bearing * Math.PI) / 180), -Math.sin((bearing * Math.PI) / 180)];
  const toEdge = 50 / Math.max(Math.abs(x), Math.abs(y));
  return h("li", { "--x": `${50 + x * toEdge}%`, "--y": `${50 + y * toEdge}%` }, name(player), guess && "?");
}

function seatsHint(seats) {
  if (!seats) return "Look down on the pile from above or from the side, with room beside it for the leftovers.";
  if (!seats.length) return "Keep the draw pile in view. I learn who sits where as the cards are played.";
  return "This is who I think sits where. If a card gets the wrong name, change it under Plays.";
}

export function camera() {
  const phone = region(".stack");
  const advice = h("p.advice", { role: "status" });
  const choices = loaded(() => "cameras", (offered) => offered.map(({ value, title }) =>
    button(title, () => change(`camera?choice=${value}`, { signal: null }), "", { "aria-pressed": value === state.cameraChoice })), // a camera may take long to open
  { selector: ".row", version: (now) => now.cameraChoice });
  const [seats, hint] = [region("ul.sitters", { "aria-label": "Who sits where" }), h("p.hint")];
  const live = preview("What the camera sees, with the pile outlined", (has) => (seats.hidden = !has));
  const lesson = region(".row");

  function update(now) {
    const filming = now.cameraChoice === "phone";
    if (advice.textContent !== now.camera.advice) advice.textContent = now.camera.advice;
    lesson.show([wantsALesson(now), whereToTeach(now)], () => wantsALesson(now) && lessonLink(now));
    seats.show(now.seats, () => now.seats?.map(seat));
    hint.textContent = seatsHint(now.seats);
    phone.show(filming, () => filming && loaded(() => "camera/phone", phoneHelp, { method: "POST", version: (later) => later.invitation }));
  }

  return {
    title: "Camera",
    content: [
      h("section.panel", advice, lesson, h(".seated", live, seats), hint),
      h("section.panel", h("h2", "Which camera?"), choices),
      phone,
    ],
    update,
    leave: live.stop,
  };
}
