// Noticing that the kernel is out of reach, and getting back to it.

const PING_AFTER = 1500, SILENT_AFTER = 2500, UNATTENDED_AFTER = 600000, LEAVING_TAKES = 30000;
const TROUBLES = {
  lost: "The connection is lost, so these numbers may be out of date. Reconnecting…",
  busy: "The kernel is busy, so these numbers may be out of date.",
  gone: "This explorer's kernel has stopped or was restarted. Run the cells again.",
};

// `served` says that the page is Voilà's, which a reload restores. `ping` asks for a sign of life,
// `greet` for everything afresh, and `onTrouble` gets a key of TROUBLES, or null.
function watchConnection(model, { served, ping, greet, onTrouble }) {
  const kernel = model.widget_manager?.kernel, listening = new AbortController();
  const since = (time) => performance.now() - time;
  const pause = (ms) => new Promise((go) => setTimeout(go, ms));
  const isCut = () => kernel.connectionStatus !== "connected";
  let heardAt = performance.now(), usedAt = heardAt, askedAt = Infinity, leftAt = -Infinity;
  let trouble = null, probing = false, misses = 0, wasOffline = false;

  function declare(now) {
    if (now !== trouble && trouble !== "gone") onTrouble((trouble = now));
  }

  // Asks the server, past the websocket, what has become of the kernel.
  async function probe() {
    const address = `${kernel.serverSettings.baseUrl}api/kernels/${kernel.id}`;
    const slow = setTimeout(() => since(askedAt) > SILENT_AFTER && declare("lost"), 700);
    const answer = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout(4000) })
      .finally(() => clearTimeout(slow));
    if ([403, 404].includes(answer.status)) return startAfresh();
    const busy = (await answer.json()).execution_state === "busy";
    if (!isCut() && since(askedAt) < SILENT_AFTER) return;
    if (busy && !isCut()) return declare("busy");
    declare("lost");
    // A socket that was cut in silence still counts as connected.
    if (isCut() || ++misses % 3 === 0) await Promise.race([kernel.reconnect(), pause(3000)]);
    greet();
  }

  function goOffline() {
    wasOffline = true;
    declare("lost");
  }

  function startAfresh() {
    if (!served) return declare("gone");
    declare("lost");
    // Voilà ends the kernel as a visitor leaves, and one that was culled can wait to be wanted.
    const wanted = wasOffline || since(usedAt) < UNATTENDED_AFTER;
    if (wanted && since(leftAt) > LEAVING_TAKES) location.reload();
  }

  function check() {
    if (trouble === "gone" || document.hidden || probing || since(leftAt) < LEAVING_TAKES) return;
    const silent = since(askedAt) > SILENT_AFTER;
    if (!kernel || (kernel.isDisposed && !served)) return void (silent && declare("gone"));
    if (silent || isCut()) {
      probing = true;
      probe().catch(goOffline).finally(() => (probing = false));
    } else if (trouble) greet();
    // A notebook shows its kernel's state itself, and an unattended page lets its kernel be culled.
    else if (served && since(heardAt) > PING_AFTER && since(usedAt) < UNATTENDED_AFTER) ping();
  }

  function onStatus(_, status) {
    if (["restarting", "autorestarting"].includes(status) || (status === "dead" && !served)) startAfresh();
  }

  const listen = (type, act) => addEventListener(type, act, { signal: listening.signal });
  for (const type of ["pointermove", "keydown", "focus"]) listen(type, () => (usedAt = performance.now()));
  listen("beforeunload", () => served && (leftAt = performance.now()));
  listen("pageshow", () => (leftAt = -Infinity));
  kernel?.statusChanged.connect(onStatus);
  // A notebook raises this when its kernel is shut down, exchanged or reconnected.
  model.on("comm_live_update", greet);
  const timer = setInterval(check, 500);
  return {
    asked: () => (askedAt = Math.min(askedAt, performance.now())),
    // `caughtUp` says that the kernel is not behind with what the page sent.
    heard(caughtUp) {
      heardAt = performance.now();
      if (!caughtUp) return;
      [askedAt, misses, wasOffline] = [Infinity, 0, false];
      declare(null);
    },
    stop() {
      clearInterval(timer);
      listening.abort();
      kernel?.statusChanged.disconnect(onStatus);
    },
  };
}
