// What a tab keeps of the online room that it is in, so that a reload leads back to its seat.

const TICKET = "boo/ticket";

/** @type {string | undefined} */
let ticket = inheritedTicket();
/** @type {string | undefined} */
let shownQuery;

/** A duplicated tab gets a copy of sessionStorage too, and must not take the seat of the original. */
function inheritedTicket() {
  try {
    const stored = JSON.parse(sessionStorage.getItem(TICKET) ?? "{}");
    // A tab that crashed or was discarded had no time to say that it was going.
    const [navigation] = performance.getEntriesByType("navigation");
    const isReload = navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
    const wasDiscarded = "wasDiscarded" in document && document.wasDiscarded;
    return !stored.isInUse || isReload || wasDiscarded ? stored.ticket : undefined;
  } catch {
    return undefined;
  }
}

/** @param {boolean} isInUse */
function store(isInUse) {
  try {
    if (ticket === undefined) sessionStorage.removeItem(TICKET);
    else sessionStorage.setItem(TICKET, JSON.stringify({ ticket, isInUse }));
  } catch {
    // Where storage is refused, a seat lasts as long as the page.
  }
}

store(true);
addEventListener("pageshow", () => store(true));
addEventListener("pagehide", () => store(false));

export function keptTicket() {
  return ticket;
}

/** @param {string | undefined} text */
export function keepTicket(text) {
  ticket = text;
  store(true);
}

/**
 * Makes the address a link to the room, and no link once the room is left.
 * @param {string} query Empty outside a room.
 */
export function showRoomInAddress(query) {
  if (query === shownQuery) return;
  shownQuery = query;
  if (!query && !/[?&]room=/i.test(location.search)) return;
  const address = new URL(location.href);
  const backend = address.searchParams.get("backend");
  address.search = query;
  if (backend) address.searchParams.set("backend", backend);
  history.replaceState(null, "", address);
}
