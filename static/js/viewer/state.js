// Everything that decides what is on screen, and its form in the URL.

export const SEATS = ["E", "S", "W", "N"];
export const SPEEDS = [0.5, 1, 2, 4];
const TABS = ["now", "moves", "hindsight"];

export function readState(search) {
  const query = new URLSearchParams(search);
  const oneOf = (allowed, value, otherwise) => (allowed.includes(value) ? value : otherwise);
  return {
    step: Math.max(0, parseInt(query.get("step"), 10) || 0),
    seat: oneOf(SEATS, query.get("seat")?.toUpperCase(), null),
    all: query.get("all") === "1",
    numerals: query.get("numerals") === "1",
    waits: query.get("waits") !== "0",
    tab: oneOf(TABS, query.get("tab"), "now"),
    speed: oneOf(SPEEDS, Number(query.get("speed")), 1),
  };
}

/** `address` with this state in its query. Defaults are left out. */
export function withState(address, state) {
  const url = new URL(address, location.href);
  const query = {
    step: state.step,
    seat: state.seat,
    all: state.seat && state.all ? 1 : null,
    numerals: state.numerals ? 1 : null,
    waits: state.waits ? null : 0,
    tab: state.tab === "now" ? null : state.tab,
    speed: state.speed === 1 ? null : state.speed,
  };
  for (const [key, value] of Object.entries(query)) {
    if (value === null) url.searchParams.delete(key);
    else url.searchParams.set(key, value);
  }
  return url;
}

export const showsAll = (state) => state.seat === null || state.all;
export const viewKey = (state) => (showsAll(state) ? "all" : state.seat);

/** The last step whose move or mark may be listed. */
export const horizon = (state, frames) => (showsAll(state) ? frames.length - 1 : state.step);

let pending;

/** Browsers refuse very many changes of address, so a drag or a held key waits for a lull. */
export function writeAddress(state, isRapid) {
  clearTimeout(pending);
  const write = () => history.replaceState(null, "", withState(location.href, state));
  if (isRapid) pending = setTimeout(write, 200);
  else write();
}
