// Bringing another device to the table.

import { change } from "../api.js";
import { button, confirmed, h } from "../dom.js";
import { loaded } from "../load.js";

/** The QR code and the short code. With `onlyHere`, only on the computer itself, where a tablet is still to be joined. */
export const invitation = ({ onlyHere = false } = {}) =>
  loaded(() => "invitation", (invite) => (invite.here || !onlyHere) && h("section.panel.invitation",
    h("div",
      h("h2", "Scan with the tablet"),
      h("p", "It must be on the same Wi-Fi. If it cannot scan, open ", h("strong", invite.address), " and type"),
      h("p.code", invite.code.replace(/.../, "$& "))),
    h("img.qr", { src: invite.qr, alt: "QR code that opens the dashboard" })), { version: (now) => now.invitation });

export function connect() {
  const replace = async () =>
    (await confirmed("Replace the key?", "Every other tablet and phone is shut out until it scans the new code.", "Replace it")) && change("key");
  return { title: "Add a screen", content: [invitation(), h(".row", button("Replace the key", replace))] };
}
