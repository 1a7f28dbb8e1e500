// Keeping the dashboard's address up to date, and carrying its state across a reload.

// Browsers refuse a page that rewrites its address more often.
const REWRITE_EVERY = 350, RECENT = 60;
// A new address keeps the browser busy for some milliseconds, so the picture comes first.
const PAINTED_AFTER = 50;

// `links` has each tab's links, the open tab's last. `unheard` gives the gestures that are not in them.
function keepAddress(unheard) {
  const key = `tsetlin-widgets ${location.pathname}`;
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  // It is newer than the address, which a reload takes before the page has stopped rewriting it.
  // But a link that this page never had is another view, whatever brought it here.
  const saved = reloaded && JSON.parse(sessionStorage.getItem(key));
  sessionStorage.removeItem(key);
  const given = new URLSearchParams(location.search).getAll("s").slice(0, 1);
  const arrival = saved?.recent?.includes(location.search) ? saved : { links: given, gestures: [] };
  const links = new Map();
  let latest = given[0], waiting = null, recent = [location.search];

  function rewrite() {
    const address = new URL(location);
    address.searchParams.delete("token");
    address.searchParams.delete("s");
    if (latest) address.searchParams.set("s", latest);
    waiting = address.href === location.href ? null : setTimeout(rewrite, REWRITE_EVERY);
    if (!waiting) return;
    history.replaceState(history.state, "", address);
    recent = [...recent.slice(-RECENT), location.search];
  }

  addEventListener("pagehide", () => {
    const kept = links.size ? [...links.values()].flat() : arrival.links;
    sessionStorage.setItem(key, JSON.stringify({ recent, links: kept, gestures: unheard() }));
  });
  rewrite();
  return {
    arrival,
    show(changed) {
      for (const [tab, own] of changed) {
        links.delete(tab);
        links.set(tab, own);
        latest = own.at(-1);
      }
      waiting ||= setTimeout(rewrite, PAINTED_AFTER);
    },
  };
}
