// The rules in force, searchable.

import { tryTo } from "../api.js";
import { h, region } from "../dom.js";

const plain = (text) => text.toLowerCase().replaceAll("+4", "draw four").replaceAll("+2", "draw two").replaceAll("color", "colour");

export function rules() {
  const list = region(".stack");
  const search = h("input", { type: "search", "aria-label": "Search the rules", placeholder: "Search, such as “challenge”", oninput: show });
  let pages = [];
  function show() {
    const words = plain(search.value).split(/\s+/);
    const found = pages.filter((page) => words.every((word) => plain(`${page.title} ${page.text}`).includes(word)));
    list.show(found, () => (found.length
      ? found.map((page) => h("section.panel", h("h2", page.title, " ", h("span.tag", page.tag)), h("p", page.text)))
      : h("p.panel", { role: "status" }, "No rule in force has those words.")));
  }
  tryTo("rules").then((answer) => {
    pages = answer ?? [];
    show();
  });
  return { title: "Rules in force", content: [search, list] };
}
