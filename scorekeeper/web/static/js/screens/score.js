// The end of a round, and the same screen for editing one that is past.

import { correct } from "../actions.js";
import { call, send, state, tryTo } from "../api.js";
import { counter, Heap } from "../count.js";
import { button, confirmed, go, h, name, region, toast } from "../dom.js";

const EVERYONE = "";

export function score(params) {
  const round = Number(params.get("round"));
  const editing = params.has("edit");
  const [top, queries, bottom] = [".top", ".queries", ".bottom"].map((selector) => region(selector));
  const count = counter(() => update(state));
  const heaps = new Map();
  let past = null; // the sheet's row, when editing
  let seat = params.has("seat") ? Number(params.get("seat")) : null;
  let step = 0;
  let saving = false;
  let queried = "";

  const players = () => (past ?? state).players.filter((player) => player.status === "playing" || player.seat === seat);
  const winner = () => players().find((player) => player.seat === seat);

  function holders() {
    const apart = state.ownCards || past?.out.left?.constructor === Object;
    if (!state.countsCards) return [];
    const others = players().filter((player) => player.seat !== seat && player.name !== winner().partner);
    return apart ? others.map((player) => player.name) : [EVERYONE];
  }

  function heapOf(who) {
    const left = who === EVERYONE ? past?.out.left : past?.out.left?.[who];
    if (!heaps.has(who)) heaps.set(who, new Heap(left ?? (past ? 0 : undefined)));
    return heaps.get(who);
  }

  async function save() {
    const lefts = holders().map((who) => [who, heapOf(who).left]);
    const out = { player: winner().name, left: lefts[0]?.[0] === EVERYONE ? lefts[0][1] : Object.fromEntries(lefts) };
    saving = true;
    const answer = await (past ? correct(past.number, out) : send({ event: "out", round, ...out }));
    saving = false;
    if (answer) go(past && !answer.winners.length ? "sheet" : "");
  }

  async function remove() {
    if (!(await confirmed(`Remove round ${round}?`, "Its points come off the totals.", "Remove it"))) return;
    if (await send({ event: "undo", of: past.number })) go("sheet");
  }

  const set = (work) => () => {
    work();
    update(state);
  };

  const whoWentOut = () => [
    h("h2", "Who went out?"),
    h(".row", players().map((player) => button(name(player.name), set(() => ([seat, step] = [player.seat, 0])), `big.seated.seat-${player.seat % 10}`))),
  ];

  const heading = (everyone) => [
    h(".heading", h("h2", name(winner().name), " went out"), button("Change", set(() => (seat = null)), "", { "aria-label": "Change who went out" })),
    !past && round === state.round && state.countsCards && state.drawFirst && h("p.notice", state.drawFirst),
    winner().partner && h("p.notice", h("span", "Leave out ", name(winner().partner), "'s cards.")),
    everyone[0] && h(".row.tabs", everyone.map((who, i) =>
      button([name(who), heapOf(who).counted && `: ${heapOf(who).points}`], set(() => (step = i)), "", { "aria-pressed": i === step }))),
    everyone[0] && h("h3", name(everyone[step]), "'s cards"),
  ];

  function footer(everyone) {
    const heap = everyone.length && heapOf(everyone[step]);
    const next = everyone.findIndex((who, i) => i !== step && !heapOf(who).counted);
    const disabled = Boolean(heap) && !heap.counted;
    return [
      heap && h("p.total", { role: "status" }, h("strong", heap.points), " points"),
      past && button("Remove round", remove),
      next < 0 ? button("Confirm", save, "primary.big", { disabled }) : button("Next", set(() => (step = next)), "primary.big", { disabled }),
    ].filter(Boolean);
  }

  async function query(everyone) {
    const cards = everyone.flatMap((who) => (heapOf(who).typing ? [] : heapOf(who).left));
    const asked = String(new URLSearchParams(cards.map((card) => ["card", card])));
    if (asked === queried) return;
    queried = asked;
    const answers = await call(`queries?${asked}`).catch(() => []);
    if (asked === queried) queries.show(answers, () => answers.map((text) => h("p.notice", text)));
  }

  function update(now) {
    if (editing && !past) return;
    if (!editing && round !== now.round && !now.unscored.includes(round)) {
      if (!saving) toast(`Round ${round} has been scored on another screen.`);
      return go();
    }
    const everyone = winner() ? holders() : [];
    step = Math.min(step, Math.max(0, everyone.length - 1));
    count.element.hidden = !everyone.length;
    if (everyone.length) count.show(heapOf(everyone[step]), everyone[step]);
    const facts = [seat, step, now.drawFirst, players(), everyone.map((who) => [heapOf(who).points, heapOf(who).counted])];
    top.show(facts, () => (winner() ? heading(everyone) : whoWentOut()));
    bottom.show(facts, () => winner() && footer(everyone));
    query(everyone);
  }

  if (editing) {
    tryTo(`games/${state.game}/sheet`).then((sheet) => {
      past = sheet?.rounds.find((row) => row.round === round);
      if (!past) return go("sheet");
      seat = past.winner;
      update(state);
    });
  }
  return { title: `${editing ? "Edit round" : "Round"} ${round}`, content: [top, queries, count.element, bottom], update, leave: count.close };
}
