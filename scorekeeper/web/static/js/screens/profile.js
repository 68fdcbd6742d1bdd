// One player in the league: their figures, their rivals, and the other spellings of their name.

import { change } from "../api.js";
import { ask, button, h, name } from "../dom.js";
import { lookButton } from "../look-choice.js";
import { besideName, inColor } from "../looks.js";
import { fittedName } from "../names.js";
import { figure, fromTheLeague, periods, query } from "../standings.js";
import { t, tc } from "../words.js";

const choices = (people, answer) => h(".row", people.map((person) =>
  button([besideName(person), fittedName(person.name, people)], () => answer(person), "in-color", { ...inColor(person), "aria-label": person.name })));

async function merge(me) {
  const other = await ask(t("Who is the same person as {player}?", { player: me.name }), (answer) => choices(me.mayBe, answer));
  const kept = other && (await ask(t("Which name stays?"), (answer) => [
    h("p", t("The games of both names will count together. You can separate them again.")),
    choices([me, other], answer),
  ]));
  if (kept) await change(`league/merge?${query({ name: (kept === me ? other : me).name, into: kept.name })}`);
}

const duel = (me, rival) => h("li",
  h(".duel",
    besideName(me),
    h(".tug", { role: "img", "aria-label": t("{player} {ahead}, {rival} {behind}", { player: me.name, rival: rival.name, ahead: rival.ahead, behind: rival.behind }) },
      h("span", { ...inColor(me), "--share": rival.ahead }, figure(rival.ahead)),
      h("span", { ...inColor(rival), "--share": rival.behind }, figure(rival.behind))),
    besideName(rival)),
  h("p.rival", { "aria-hidden": true }, fittedName(rival.name, me.rivals)));

function spellings(me) {
  const separate = (spelling) => h(".heading",
    h("strong.name", name(spelling)),
    button(tc("verb", "Separate"), () => change(`league/separate?${query({ name: spelling })}`), "", { "aria-label": t("Separate: {player}", { player: spelling }) }));
  return (me.spellings.length > 0 || me.mayBe.length > 0) && h("section.panel",
    h("h2", t("Other spellings")),
    me.spellings.map(separate),
    me.mayBe.length > 0 && h(".row", button(t("Merge with another name"), () => merge(me))));
}

function page(me) {
  const figures = [
    [tc("league", "Wins"), me.wins], [tc("league", "Games"), me.played], [t("Points"), me.points],
    [t("Wins in a row now"), me.streak], [t("Most wins in a row"), me.bestStreak],
  ];
  return [
    periods(me.period, (period) => `profile?${query({ name: me.name, period })}`),
    h(".halves",
      h(".stack",
        h("section.honours.one", lookButton(me, [me.name]), h("h2", name(me.name)),
          h("dl.figures", figures.map(([title, value]) => h("div", h("dt", title), h("dd", figure(value)))))),
        h("p.hint", t("Points come only from games that are won by scoring the most points."))),
      h(".stack",
        me.rivals.length > 0 && h("section.panel",
          h("h2", t("Head to head")), h("p.hint", t("How often each finished ahead of the other.")), h("ol.duels", me.rivals.map((rival) => duel(me, rival)))),
        spellings(me))),
  ];
}

export const profile = (params) => ({
  title: t("League"),
  back: `#league?${query({ period: params.get("period") })}`,
  content: fromTheLeague(`league/player?${query({ name: params.get("name"), period: params.get("period") })}`, page),
});
