// One view of an explorer or of the dashboard: frames come in, and gestures go out.
// Gestures and frames are numbered, so that either side notices one that was lost.

function render({ model, el }) {
  const view = Math.random().toString(36).slice(2), served = Boolean(document.body.dataset.voila);
  const { layout, opening, is_dashboard } = model.get("page");
  let unheard = [], count = 0, latest = null, greeted = false, held = false, visible = true;
  let wake, room = "";
  const seen = new WeakSet();

  el.innerHTML = layout;
  const wholePage = served && is_dashboard;
  if (wholePage) {
    document.body.classList.add("tw-page");
    followDevice();
  }
  const [sidebar, main, banner] = [".tw-sidebar", ".tw-main", ".tw-trouble"].map((name) => el.querySelector(name));
  const paint = painter(el);
  const address = wholePage && keepAddress(() => unheard.filter((own) => !own.buffers).map((own) => own.gesture));
  const isAwaited = (control) => unheard.some(({ gesture }) => !control || gesture.control === control);
  const gestures = watchGestures(el, report, isAwaited);
  const connection = watchConnection(model, { served, ping, greet, onTrouble });
  followPictures(el);

  function send(message, buffers) {
    try {
      model.send({ view, ...message }, undefined, buffers);
    } catch {
      // The kernel is dead, which the silence will show.
    }
  }

  function report(gesture, buffers) {
    unheard.push({ gesture: { ...gesture, number: ++count }, buffers });
    connection.asked();
    if (greeted) send({ gesture: unheard.at(-1).gesture }, buffers);
  }

  function ping() {
    connection.asked();
    send({ ping: true });
  }

  // Asks for a whole frame, and says again whatever has not been heard.
  function greet() {
    [greeted, latest] = [true, null];
    connection.asked();
    const links = address ? address.arrival.links : [];
    send({ hello: { ...measure(), links, served, address: location.origin + location.pathname } });
    for (const { gesture, buffers } of unheard) send({ gesture }, buffers);
  }

  function onTrouble(trouble) {
    banner.textContent = TROUBLES[trouble] ?? "";
    el.classList.toggle("tw-stale", Boolean(trouble));
    sidebar.disabled = trouble === "gone";
  }

  // Animation frames stop in a hidden browser tab, and with them the kernel's work.
  function acknowledge(woken) {
    requestAnimationFrame(() => {
      held = !visible;
      if (visible && latest !== null) send({ painted: latest, woken });
    });
  }

  function show(frame) {
    paint(frame);
    gestures.showValues();
    for (const news of sidebar.querySelectorAll(".tw-error, .tw-drawer")) {
      if (!seen.has(news)) news.scrollIntoView({ block: "nearest" });
      seen.add(news);
    }
  }

  function receiveFrame(frame) {
    if (!frame.whole && frame.frame !== latest + 1) return latest === null || greet();
    if (!frame.whole && latest === null) return;
    latest = frame.frame;
    const before = unheard.length;
    unheard = unheard.filter(({ gesture }) => gesture.number > (frame.heard[view] ?? 0));
    // During a drag there is always a gesture on its way, so any progress is a sign of life.
    connection.heard(!unheard.length || unheard.length < before);
    if (unheard.length) connection.asked();
    show(frame);
    if (address && frame.links) address.show(frame.links);
    clearTimeout(wake);
    // With nothing to paint, exact results need not wait for the screen.
    const isEmpty = !Object.keys(frame.parts).length;
    if (frame.solving && isEmpty && visible && !document.hidden) send({ painted: latest });
    else acknowledge(false);
    if (frame.wake) wake = setTimeout(() => acknowledge(true), 1000 * frame.wake);
  }

  function receive(message, buffers) {
    if (message.frame) return receiveFrame(message);
    if (message.view !== view) return;
    if (message.pong) {
      if (message.pong.sent !== latest) return greet();
      connection.heard(!unheard.length);
      if (message.pong.painted !== latest) acknowledge(false);
    } else if (message.download) {
      const href = URL.createObjectURL(new Blob(buffers));
      Object.assign(document.createElement("a"), { href, download: message.download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    } else if (message.copy) copy(message.copy);
  }

  // A class's server is plain HTTP, where only the older way to the clipboard exists.
  async function copy(text) {
    const field = el.querySelector(".tw-link input");
    field?.select();
    const copied = await (navigator.clipboard?.writeText(text).then(() => true, () => false) ??
      document.execCommand("copy"));
    if (copied) report({ control: "copied", tab: field?.closest("[data-tab]").dataset.tab });
  }

  // The room for the pictures, and the height of the part of the window that scrolls.
  function measure() {
    const scroller = el.closest(".jp-WindowedPanel-outer");
    const top = el.querySelector(".tw-tabs").offsetHeight + (wholePage ? 0 : 24);
    const height = Math.max(450, (scroller && !served ? scroller.clientHeight : innerHeight) - top);
    el.style.setProperty("--tw-room", `${height}px`);
    el.style.setProperty("--tw-pinned", `${main.offsetHeight + 4}px`);
    const scale = 13 / parseFloat(getComputedStyle(el).fontSize);
    const strip = getComputedStyle(main).position === "sticky";
    const width = el.querySelector(".tw-stage").clientWidth;
    return { width: Math.round(width * scale), height: strip ? 0 : Math.round(height * scale), strip };
  }

  function resize() {
    if (!el.clientWidth) return;
    const now = JSON.stringify(measure());
    if (!greeted) greet();
    else if (now !== room) send({ room: JSON.parse(now) });
    room = now;
  }

  const watching = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    if (visible && held) acknowledge(true);
  });
  const sizing = new ResizeObserver(resize);

  // A link may open other settings, and the default's numbers must not flash by first.
  if (!address || !address.arrival.links.length) show(opening);
  for (const gesture of address ? address.arrival.gestures : []) report(gesture);
  model.on("msg:custom", receive);
  watching.observe(el);
  sizing.observe(el);
  addEventListener("resize", resize);
  return () => {
    clearTimeout(wake);
    removeEventListener("resize", resize);
    for (const observer of [watching, sizing]) observer.disconnect();
    for (const part of [gestures, connection]) part.stop();
  };
}

export default { render };
