// Everything out as one file, and files in: that one, or a plain record.

import { change, state } from "./api.js";
import { fileButton, h, link, region, toast } from "./dom.js";
import { t } from "./words.js";

const outcome = ({ added, continued, known, decks, unreadable }) => [
  t("Games added: {count}.", { count: added }),
  continued && t("Brought up to date: {count}.", { count: continued }),
  known && t("Here already: {count}.", { count: known }),
  decks && t("Decks added: {count}.", { count: decks }),
  unreadable && t("Games that could not be read, and were left out: {count}.", { count: unreadable }),
].filter(Boolean).join(" ");

let sending = false;
let followed = null; // the import whose outcome this screen is to show

function progress(moving) {
  if (sending) return h(".notice", h("span", t("Sending the file…")), h("progress", { "aria-hidden": true }));
  if (moving?.running) return h(".notice", h("span", t("Importing. You can go on playing.")), h("progress", { "aria-hidden": true, max: moving.games || 1, value: moving.done }));
  return moving && moving.id === followed && h("p.notice", h("span", outcome(moving), " ", moving.fault));
}

/** A panel, with `update(state)`. Either button takes either kind of file. */
export function moving() {
  const news = region(".stack", { role: "status" });
  function update(now) {
    if (now.moving?.running) followed = now.moving.id;
    news.show([sending, now.moving, followed], () => progress(now.moving));
  }
  async function take(file) {
    const isEverything = file.name.endsWith(".uno") || (await file.slice(0, 2).text().catch(() => "")) === "PK";
    sending = true;
    update(state);
    // The whole of a family's games may take longer to send than anything else, and the server has its own limit.
    const answer = await (isEverything ? change("everything", { body: file, signal: null }) : change("games", { body: file }));
    sending = false;
    if (answer && isEverything) followed = answer.moving.id;
    else if (answer) toast(outcome({ ...answer, known: answer.held - answer.added - answer.continued }));
    update(state);
  }
  const content = h("section.panel.moving",
    h("p", t("One file holds every game, player and taught deck. Keep it safe, or take it to a new computer.")),
    h(".row", link(t("Export everything"), "/api/everything", "", { download: true }), fileButton(t("Import everything"), {}, take), fileButton(t("Import a record"), {}, take)),
    news);
  return { content, update };
}
