// Noticing that the kernel is out of reach, and getting back to it.

const PING_AFTER = 1500, LOST_AFTER = 2500, UNATTENDED_AFTER = 600000;
const TROUBLES = {
  lost: "The connection is lost, so these numbers may be out of date. Reconnecting…",
  busy: "The kernel is busy, so these numbers may be out of date.",
  gone: "This explorer's kernel has stopped or was restarted. Run the cells again.",
};

// `served` says that the page is Voilà's, which a reload restores. `ping` asks for a sign of life,
// `greet` for everything afresh, and `onTrouble` gets a key of TROUBLES, or null.
function watchConnection(model, { served, ping, greet, onTrouble }) {
  const kernel = model.widget_manager?.kernel;
  let heardAt = performance.now(), askedAt = null, usedAt = heardAt, trouble = null, probing = false;

  function declare(now) {
    if (now !== trouble && trouble !== "gone") onTrouble((trouble = now));
  }

  async function probe() {
    const address = `${kernel.serverSettings.baseUrl}api/kernels/${kernel.id}`;
    const answer = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout(3000) });
    if ([403, 404].includes(answer.status)) return served ? location.reload() : declare("gone");
    if (!answer.ok || !trouble) return;
    const busy = (await answer.json()).execution_state === "busy";
    // A socket that was cut in silence still counts as connected.
    if (kernel.connectionStatus !== "connected" || (trouble === "lost" && !busy && ++misses > 1)) {
      misses = 0;
      await Promise.race([kernel.reconnect(), new Promise((go) => setTimeout(go, 3000))]);
    }
    if (busy) declare("busy");
    else greet();
  }
  let misses = 0;

  function check() {
    const now = performance.now();
    const cut = kernel && kernel.connectionStatus !== "connected";
    const silent = askedAt !== null && now - askedAt > LOST_AFTER;
    if (trouble === "gone" || document.hidden) return;
    if (!kernel && silent) return declare("gone");
    if (cut || silent) {
      if (cut || !trouble) declare(!cut && !served && kernel.status === "busy" ? "busy" : "lost");
      if (probing) return;
      probing = true;
      probe().catch(() => declare("lost")).finally(() => (probing = false));
    } else if (trouble) greet();
    // A notebook has its own sign of life, and a page that nobody attends lets its kernel be culled.
    else if (served && now - heardAt > PING_AFTER && now - usedAt < UNATTENDED_AFTER) ping();
  }

  function onStatus(_, status) {
    if (!["restarting", "autorestarting", "dead"].includes(status)) return;
    if (served) askedAt = -Infinity;
    else declare("gone");
  }

  const timer = setInterval(check, 500), listening = new AbortController();
  for (const type of ["pointermove", "keydown", "focus"]) {
    addEventListener(type, () => (usedAt = performance.now()), { signal: listening.signal });
  }
  kernel?.statusChanged.connect(onStatus);
  // This is how a widget learns that its kernel was shut down or exchanged.
  model.on("comm_live_update", () => served || kernel?.connectionStatus === "connecting" || askAgain());
  const askAgain = () => (kernel?.isDisposed ? declare("gone") : greet());
  return {
    asked: () => (askedAt ??= performance.now()),
    // `whole` says that nothing that the page sent is still unanswered.
    heard(whole) {
      heardAt = performance.now();
      if (!whole) return;
      [askedAt, misses] = [null, 0];
      declare(null);
    },
    stop() {
      clearInterval(timer);
      listening.abort();
      kernel?.statusChanged.disconnect(onStatus);
    },
  };
}
