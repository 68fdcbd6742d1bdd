// Bringing another device to the table.

import { tryTo } from "../api.js";
import { button, confirmed, h, region } from "../dom.js";

/** The QR code and the short code. With `onlyHere`, only on the computer itself, where a tablet is still to be joined. */
export function invitation({ onlyHere = false } = {}) {
  const element = region(".stack");
  element.load = async (path = "invitation", method = "GET") => {
    const invite = await tryTo(path, { method });
    element.show(invite, () => invite && (invite.here || !onlyHere) && h("section.panel.invitation",
      h("div",
        h("h2", "Scan with the tablet"),
        h("p", "It must be on the same Wi-Fi. If it cannot scan, open ", h("strong", invite.address), " and type"),
        h("p.code", invite.code.replace(/.../, "$& "))),
      h("img.qr", { src: invite.qr, alt: "QR code that opens the dashboard" })));
  };
  element.load();
  return element;
}

export function connect() {
  const codes = invitation();
  const replace = async () =>
    (await confirmed("Replace the key?", "Every other tablet and phone is shut out until it scans the new code.", "Replace it")) && codes.load("key", "POST");
  return { title: "Add a screen", content: [codes, h(".row", button("Replace the key", replace))] };
}
