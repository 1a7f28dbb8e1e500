// What a person does to the controls. Only the browser's own events become gestures, and setting
// a value from a script raises none, so showing a value never sends one.

function watchGestures(root, report, isAwaited) {
  let edited = null, dragged = null, moves = 0;

  function tell(control, what, buffers) {
    const tab = control.closest("[data-tab]")?.dataset.tab;
    report({ tab, control: control.dataset.control, ...what }, buffers);
  }

  function enter(leaving) {
    const field = edited;
    edited = null;
    if (field) tell(field, { typed: field.value, leaving });
  }

  // Gives every control the kernel's value, but for those that hold a person's newer one.
  function showValues() {
    for (const el of root.querySelectorAll("[data-value]")) {
      if (el === edited || el === dragged || isAwaited(el.dataset.control)) continue;
      if (el.type === "checkbox") {
        el.checked = el.dataset.value === "true";
        el.indeterminate = el.dataset.value === "undecided";
      } else if (el.value !== el.dataset.value) {
        el.value = el.dataset.value;
        if (el === document.activeElement && el.type === "text") el.select();
      }
    }
  }

  // A button may be dragged on to a control that its data-drags selects. Less than that is a click.
  function pull(el, down) {
    const holding = new AbortController(), box = el.getBoundingClientRect();
    const listen = (type, handle) => el.addEventListener(type, handle, { signal: holding.signal });
    let aimed;
    el.setPointerCapture(down.pointerId);
    listen("pointermove", ({ x, y }) => {
      if (Math.hypot(x - down.x, y - down.y) > 12) el.dataset.dragged = "";
      if (!("dragged" in el.dataset)) return;
      const [across, along] = [x - box.x - box.width / 2, y - box.y - box.height / 2];
      el.style.setProperty("--tw-length", `${Math.hypot(across, along)}px`);
      el.style.setProperty("--tw-angle", `${Math.atan2(along, across)}rad`);
      aimed?.removeAttribute("data-aimed");
      aimed = document.elementFromPoint(x, y)?.closest(el.dataset.drags);
      aimed?.setAttribute("data-aimed", "");
    });
    listen("pointerup", () => aimed && tell(el, { onto: aimed.dataset.control }));
    const escape = ({ key }) => key === "Escape" && el.releasePointerCapture(down.pointerId);
    addEventListener("keydown", escape, { signal: holding.signal, capture: true });
    listen("lostpointercapture", () => {
      holding.abort();
      aimed?.removeAttribute("data-aimed");
      // The click that ends a drag is still to come.
      setTimeout(() => delete el.dataset.dragged);
    });
  }

  const handlers = {
    pointerdown(el, event) {
      // A tap on a slider or a button does not take the focus on every device.
      if (el !== edited) enter(true);
      if (el.dataset.drags) pull(el, event);
      if (el.type === "range") [dragged, moves] = [el, 0];
    },
    input(el) {
      if (el.type === "text") edited = el;
      if (el.type === "range") tell(el, { moved: el.valueAsNumber, continued: el === dragged && moves++ > 0 });
    },
    async change(el) {
      if (el.type === "checkbox") tell(el, { ticked: el.checked });
      if (el.type === "select-one") tell(el, { chosen: el.value });
      if (el.type === "file" && el.files.length) {
        // The websocket drops a huge message in silence, so only enough to refuse it is sent.
        tell(el, {}, [await el.files[0].slice(0, Number(el.dataset.most) + 1).arrayBuffer()]);
        el.value = "";
      }
    },
    click(el) {
      if (el.type !== "button" || "dragged" in el.dataset) return;
      tell(el, { typed: el.dataset.sends && root.querySelector(el.dataset.sends).value });
    },
    focusin(el) {
      if (el.type === "text" && el !== edited) el.select();
      if (el.matches(".tw-cell:not(.tw-selected)") || (el.matches(".tw-cell") && isAwaited())) {
        tell(el, { focused: true });
      }
    },
    focusout(el) {
      if (el === edited) enter(true);
    },
    keydown(el, { key, isComposing }) {
      if (el.role === "tab" && key === "ArrowRight") el.nextElementSibling?.focus();
      if (el.role === "tab" && key === "ArrowLeft") el.previousElementSibling?.focus();
      if (el.type !== "text" || isComposing || !["Enter", "Escape"].includes(key)) return;
      if (key === "Enter") enter(false);
      edited = null;
      showValues();
      el.select();
    },
  };
  for (const [type, handle] of Object.entries(handlers)) {
    root.addEventListener(type, (event) => {
      const control = event.target.closest("[data-control]");
      if (control) handle(control, event);
    });
  }

  const listening = new AbortController();
  function release() {
    // The slider's last input event may still follow the pointer's.
    if (dragged) setTimeout(() => showValues((dragged = null)));
  }
  for (const type of ["pointerup", "touchend", "mouseup"]) {
    addEventListener(type, release, { signal: listening.signal });
  }
  // Not every browser gives a pressed button the focus, so Escape may come from outside.
  function escape({ key }) {
    const el = key === "Escape" && root.querySelector("[data-escape]");
    if (el) tell(el, { control: el.dataset.escape });
  }
  addEventListener("keydown", escape, { signal: listening.signal, capture: true });
  return { showValues, stop: () => listening.abort() };
}
