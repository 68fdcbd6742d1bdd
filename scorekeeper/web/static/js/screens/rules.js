// The rules, searchable in the words that people use.

import { state } from "../api.js";
import { h, link } from "../dom.js";
import { loaded } from "../load.js";
import { t } from "../words.js";

const page = ({ title, text, tag, on }) => h(`section.panel.${on ? "" : "off"}`, h("h2", title, " ", h("span.tag", tag)), h("p", text));

export function rules() {
  const search = h("input", { type: "search", "aria-label": t("Search the rules"), placeholder: t("Ask, such as “+2 on +2”"), oninput: () => list.refresh() });
  const list = loaded(
    () => `rules?${new URLSearchParams({ about: search.value })}`,
    (pages) => (pages.length ? pages.map(page) : h("p.panel", { role: "status" }, t("No rule has those words. Try fewer, or others."))),
    { version: (now) => now.setup });
  return { title: t("Rules"), content: [h(".row.nowrap", search, state.game && link(t("Change"), "#change", "", { "aria-label": t("Change the rules") })), list] };
}
