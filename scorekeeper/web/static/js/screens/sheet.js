// The score sheet of this game or a past one, with its chart.

import { follow, undoButton } from "../actions.js";
import { state } from "../api.js";
import { h, link, name, region } from "../dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [600, 280, 52, 118, 16, 30];
const LABEL_GAP = 21;

export function chart({ players, rows: rounds, target }) {
  const totals = (seat) => [0, ...rounds.map((row) => row.totals[seat] ?? 0)];
  const most = Math.max(target, ...players.flatMap((player) => totals(player.seat)));
  const x = (i) => LEFT + (i * (WIDTH - LEFT - RIGHT)) / Math.max(1, rounds.length);
  const y = (points) => HEIGHT - BOTTOM - (points * (HEIGHT - TOP - BOTTOM)) / most;
  const level = (points, kind) => [
    h(`line.${kind}`, { x1: LEFT, x2: WIDTH - RIGHT, y1: y(points), y2: y(points) }),
    h("text", { x: LEFT - 8, y: y(points) + 6, "text-anchor": "end" }, points),
  ];
  // Names stand at the ends of their lines, pushed apart from the lowest up.
  const ranked = [...players].sort((a, b) => totals(a.seat).at(-1) - totals(b.seat).at(-1));
  let below = Infinity;
  const lines = ranked.map((player, rank) => {
    const points = totals(player.seat);
    below = Math.max(Math.min(below - LABEL_GAP, y(points.at(-1))), TOP + (ranked.length - 1 - rank) * LABEL_GAP);
    const letters = [...player.name];
    return h(`g.seat-${player.seat % 10}`,
      h("polyline", { points: points.map((total, i) => `${x(i)},${y(total)}`).join(" ") }),
      h("circle", { cx: WIDTH - RIGHT + 12, cy: below, r: 6 }),
      h("text", { x: WIDTH - RIGHT + 22, y: below + 6 }, letters.length > 9 ? `${letters.slice(0, 8).join("")}…` : player.name));
  });
  const every = Math.ceil(rounds.length / 12);
  return h("svg.chart", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Everyone's total after each round" },
    level(0, "axis"), level(target, "goal"), lines,
    rounds.map((row, i) => i % every === 0 && h("text", { x: x(i + 1), y: HEIGHT - 6, "text-anchor": "middle" }, row.round)));
}

function table({ players, rows: rounds }, editable) {
  const row = (round) => h("tr",
    h("th", { scope: "row" }, editable && round.winner != null ? link(`${round.round} ✎`, `#score?edit&round=${round.round}`, "", { "aria-label": `Edit round ${round.round}` }) : round.label),
    players.map(({ seat }) => h(`td.${seat === round.winner ? "won" : ""}`,
      seat === round.winner && h("span", { role: "img", "aria-label": "went out" }, "★ "), round.gains[seat] || (seat === round.winner ? 0 : "–"))));
  return h(".scrolls", { tabindex: 0, role: "region", "aria-label": "Score sheet" }, h("table",
    h("thead", h("tr", h("th", { scope: "col" }, "Round"), players.map((player) => h(`th.seat-${player.seat % 10}`, { scope: "col" }, h("span.name", name(player.name)))))),
    h("tbody", rounds.map(row)),
    h("tfoot", h("tr", h("th", { scope: "row" }, "Total"), players.map((player) => h("td", player.score))))));
}

export function sheet(params) {
  const game = Number(params.get("game")) || state.game;
  const content = region(".stack");
  if (!game) return { title: "Scores", content: h("p.panel", "No game has begun yet.") };
  const update = follow(content, () => `games/${game}/sheet`, (scores) => [
    h("section.panel", table(scores, game === state.game)),
    scores.rows.length > 0 && h("section.panel", chart(scores)),
    h(".row", game === state.game && undoButton(state),
      link("Export as CSV", `/api/games/${game}/csv`, "", { download: true }),
      link("Export the record", `/api/games/${game}/record`, "", { download: true })),
  ]);
  return { title: "Scores", content, update };
}
