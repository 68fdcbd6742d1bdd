// Bringing another device to the table.

import { change } from "../api.js";
import { button, confirmed, h } from "../dom.js";
import { loaded } from "../load.js";
import { t } from "../words.js";

/** The QR code and the short code. With `onlyHere`, only on the computer itself, where a tablet is still to be joined. */
export const invitation = ({ onlyHere = false } = {}) =>
  loaded(() => "invitation", (invite) => (invite.here || !onlyHere) && h("section.panel.invitation",
    h("div",
      h("h2", t("Scan with the tablet")),
      h("p", t("It must be on the same Wi-Fi. If it cannot scan, open {address} and type", { address: h("strong", invite.address) })),
      h("p.code", invite.code.replace(/.../, "$& "))),
    h("img.qr", { src: invite.qr, alt: t("QR code that opens the dashboard") })), { version: (now) => now.invitation });

export function connect() {
  const replace = async () =>
    (await confirmed(t("Replace the key?"), t("Every other tablet and phone is shut out until it scans the new code."), t("Replace it"))) && change("key");
  return { title: t("Add a screen"), content: [invitation(), h(".row", button(t("Replace the key"), replace))] };
}
