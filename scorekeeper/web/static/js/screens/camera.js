// Setting up the camera: a live picture, advice, and which camera to use.

import { change, state } from "../api.js";
import { button, h, name, region } from "../dom.js";
import { loaded } from "../load.js";
import { preview } from "../preview.js";
import { lessonLink, wantsALesson, whereToTeach } from "../teach/offer.js";
import { t, tc } from "../words.js";
import { scannable } from "./connect.js";

function phoneHelp(invite) {
  const buttons = {
    advanced: h("strong", tc("Chrome's warning", "Advanced")), proceed: h("strong", tc("Chrome's warning", "Proceed")),
    details: h("strong", tc("Safari's warning", "Show Details")), visit: h("strong", tc("Safari's warning", "visit this website")),
  };
  return scannable(invite, t("QR code for the camera phone"), () => [
    h("h2", t("Use a phone as the camera")),
    h("ol.steps",
      h("li", t("The phone will warn once that the connection is not private. That is expected: the certificate was made by your own computer, and the pictures stay in your home.")),
      h("li", t("Scan this code with the phone. At the warning tap {advanced} and {proceed}, or on an iPhone {details} and {visit}.", buttons)),
      h("li", t("Allow the camera, and prop the phone over the pile."))),
  ]);
}

/** A name at the picture's edge, on the side where that player's arm comes in. */
function seat({ player, bearing, guess }) {
  const [x, y] = [Math.cos((bearing * Math.PI) / 180), -Math.sin((bearing * Math.PI) / 180)];
  const toEdge = 50 / Math.max(Math.abs(x), Math.abs(y));
  return h("li", { "--x": `${50 + x * toEdge}%`, "--y": `${50 + y * toEdge}%` }, name(player), guess && "?");
}

function seatsHint(seats) {
  if (!seats) return t("Look down on the pile from above or from the side, with room beside it for the leftovers.");
  if (!seats.length) return t("Keep the draw pile in view. I learn who sits where as the cards are played.");
  return t("This is who I think sits where. If a card gets the wrong name, change it under Plays.");
}

export function camera() {
  const phone = region(".stack");
  const advice = h("p.advice", { role: "status" });
  let looks = 0;
  const choices = loaded(() => "cameras", (offered) => offered.map(({ value, title }) =>
    button(name(title), () => change(`camera?choice=${value}`), "", { "aria-pressed": value === state.cameraChoice })),
  { selector: ".row", version: (now) => [now.cameraChoice, now.camera.status === "lost", looks] });
  const lookAgain = () => {
    looks++;
    choices.refresh();
  };
  const [seats, hint] = [region("ul.sitters", { "aria-label": t("Who sits where") }), h("p.hint")];
  const live = preview(t("What the camera sees, with the pile outlined"), (has) => (seats.hidden = !has));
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
    title: t("Camera"),
    content: [
      h("section.panel", advice, lesson, h(".seated", live, seats), hint),
      h("section.panel", h(".heading", h("h2", t("Which camera?")), button(t("Look again"), lookAgain)), choices),
      phone,
    ],
    update,
    leave: live.stop,
  };
}
