// The little that only the page can do: paint frames and say so, measure itself, read its own
// address, save a file, and name the controls that ipywidgets leaves nameless.

function render({ model, el }) {
  const parts = new Map();
  const link = new URLSearchParams(location.search).get("s");
  let latest = 0, held = false, visible = true, wake, width = 0, explorer;

  function paint(frame) {
    if (frame.skeleton) {
      el.innerHTML = frame.skeleton;
      parts.clear();
      for (const part of el.querySelectorAll("[data-part]")) parts.set(part.dataset.part, part);
    }
    if (!parts.size) return;
    for (const [name, html] of Object.entries(frame.parts)) parts.get(name).innerHTML = html;
    for (const [name, text] of Object.entries(frame.descriptions)) {
      parts.get(name).setAttribute("aria-label", text);
    }
  }

  // Animation frames stop in a hidden browser tab, and with them the kernel's work.
  function acknowledge(woken) {
    requestAnimationFrame(() => {
      held = !visible;
      if (visible) model.send({ painted: latest, woken });
    });
  }

  function receive(message, buffers) {
    if (message.frame) {
      paint(message);
      latest = message.frame;
      clearTimeout(wake);
      acknowledge(false);
      if (message.wake) wake = setTimeout(() => acknowledge(true), 1000 * message.wake);
    } else if (message.download && visible) {
      const href = URL.createObjectURL(new Blob(buffers));
      Object.assign(document.createElement("a"), { href, download: message.download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    } else if (message.copy) {
      navigator.clipboard?.writeText(message.copy).catch(() => {});
    }
  }

  function nameControls() {
    for (const handle of explorer.querySelectorAll(".noUi-handle")) {
      const slider = handle.closest(".widget-slider");
      const name = slider.querySelector(".widget-label").textContent;
      const readout = slider.querySelector(".widget-readout");
      handle.setAttribute("aria-label", name);
      handle.setAttribute("aria-valuetext", readout.textContent);
      readout.setAttribute("aria-label", `${name}, typed`);
    }
    // Past its own limit the websocket drops a message silently, so the kernel could not refuse it.
    for (const box of explorer.querySelectorAll("textarea")) box.maxLength = 1000001;
  }

  function selectCell(event) {
    const cell = event.target.closest(".tw-cell")?.className.match(/tw-at-(\d+)-(\d+)-(\d+)/);
    if (cell && (event.key ?? "Enter") === "Enter") model.send({ cell: cell.slice(1).map(Number) });
  }

  // ipywidgets would round a typed number to the slider's step, so the kernel reads it instead.
  function passTyped(event) {
    const readout = event.target.closest(".tw-fraction .widget-readout");
    if (!readout) return;
    if (event.type === "beforeinput") readout.dataset.before ??= readout.textContent;
    else if ((event.key ?? "Enter") === "Enter") {
      event.stopPropagation();
      event.preventDefault();
      if (readout.dataset.before === undefined) return;
      const slider = readout.parentNode.querySelector(".widget-label").textContent;
      model.send({ slider, typed: readout.textContent });
      readout.textContent = readout.dataset.before;
      delete readout.dataset.before;
    }
  }

  function greet() {
    explorer = el.closest(".tw-explorer") ?? el;
    if (document.body.dataset.voila && el.closest(".tw-dashboard")) {
      document.body.classList.add("tw-page");
    }
    nameControls();
    naming.observe(explorer.querySelector(".tw-sidebar") ?? el, { childList: true, subtree: true });
    watching.observe(explorer);
    for (const type of ["click", "keydown"]) explorer.addEventListener(type, selectCell);
    for (const type of ["beforeinput", "keydown", "focusout"]) {
      explorer.addEventListener(type, passTyped, true);
    }
    const address = location.origin + location.pathname;
    model.send({ hello: true, width, link, address, voila: Boolean(document.body.dataset.voila) });
  }

  const naming = new MutationObserver(nameControls);
  const watching = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    if (visible && held) acknowledge(true);
  });
  const sizing = new ResizeObserver(() => {
    if (!el.clientWidth || el.clientWidth === width) return;
    width = el.clientWidth;
    explorer ? model.send({ width }) : greet();
  });

  // A link may open other settings, and the default's numbers must not flash by first.
  if (link === null) paint(model.get("opening"));
  model.on("msg:custom", receive);
  sizing.observe(el);
  return () => {
    clearTimeout(wake);
    for (const observer of [naming, watching, sizing]) observer.disconnect();
  };
}

export default { render };
