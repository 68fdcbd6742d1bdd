// What the league's screens share.

import { button, h, leaveFor } from "./dom.js";
import { loaded } from "./load.js";
import { locale, t } from "./words.js";

const PERIODS = { month: t("This month"), year: t("This year"), all: t("All time") };
const REPLAYING_MS = 60_000; // the first time, the games of an earlier release are all replayed

export const figure = (number) => number.toLocaleString(locale);
export const query = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value));

/** A region that follows the league, whatever is won, merged, imported or deleted. */
export const fromTheLeague = (path, build) =>
  loaded(() => path, build, { version: (now) => [now.game, now.winners.length && now.events, now.archive, now.roster], patienceMs: REPLAYING_MS });

export const periods = (chosen, placeOf) => h(".periods", Object.entries(PERIODS).map(([period, title]) =>
  button(title, () => leaveFor(placeOf(period)), "", { "aria-pressed": period === chosen })));
