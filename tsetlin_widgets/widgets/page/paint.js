// Putting the kernel's HTML on the page. It is all written, and escaped, in Python.

// Replaces what differs and keeps the rest, so that a control keeps its focus and its drag.
function morph(parent, wanted) {
  const identity = (node) => node.nodeName + (node.dataset?.key ?? node.classList?.[0] ?? "");
  const old = [...parent.childNodes];
  const pairs = [...wanted.childNodes].map((fresh) => {
    const at = old.findIndex((node) => identity(node) === identity(fresh));
    return [at < 0 ? null : old.splice(at, 1)[0], fresh];
  });
  for (const node of old) node.remove();
  pairs.forEach(([kept, fresh], at) => {
    const node = kept ?? fresh;
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
    if (!kept || kept.isEqualNode(fresh)) return;
    if (!kept.attributes) return void (kept.data = fresh.data);
    for (const { name } of [...kept.attributes]) {
      if (!fresh.hasAttribute(name)) kept.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
    }
    morph(kept, fresh);
  });
}

// If `repaint` takes away the button that the keyboard is on, the focus goes to the nearest that
// does the same job, or else to the nearest of all. A key's first word names the job.
function keepingFocus(part, repaint) {
  const focused = document.activeElement;
  if (!part.contains(focused) || !focused.matches("button[data-control]:focus-visible")) return repaint();
  const buttons = () => [...part.querySelectorAll("button[data-control]")];
  const keys = buttons().map((el) => el.dataset.control), own = focused.dataset.control;
  repaint();
  const job = (key) => key.split(" ")[0];
  function distance({ dataset: { control: key } }) {
    const steps = keys.includes(key) ? Math.abs(keys.indexOf(key) - keys.indexOf(own) - 0.25) : keys.length;
    return steps + (job(key) === job(own) ? 0 : keys.length);
  }
  for (const el of buttons().sort((one, other) => distance(one) - distance(other))) {
    if (part.contains(document.activeElement)) return;
    el.focus();
  }
}

function painter(root) {
  const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
  let parts = new Map();
  return (frame) => {
    if (frame.skeleton !== undefined) root.querySelector(".tw-stage").innerHTML = frame.skeleton;
    if (frame.skeleton !== undefined || !parts.size) {
      parts = new Map([...root.querySelectorAll("[data-part]")].map((el) => [el.dataset.part, el]));
    }
    for (const [name, html] of Object.entries(frame.parts)) {
      const part = parts.get(name);
      if (!part.matches(".tw-controls")) part.innerHTML = html;
      else keepingFocus(part, () => morph(part, parsed(html)));
    }
    for (const [name, text] of Object.entries(frame.descriptions)) {
      parts.get(name).setAttribute("aria-label", text);
    }
  };
}

// A phone shows one picture at a time. Using a control brings up the one that it changes.
function followPictures(root) {
  function bringUp({ target }) {
    const name = target.closest("[data-shows]")?.dataset.shows;
    const picture = name && root.querySelector(`.tw-strip [data-picture="${name}"]`);
    if (picture) picture.parentNode.scrollLeft += leftOf(picture) - leftOf(picture.parentNode);
  }
  function markCurrent({ target }) {
    if (!target.matches(".tw-strip")) return;
    const current = Math.round(target.scrollLeft / target.clientWidth);
    const pager = target.nextElementSibling;
    [...pager.children].forEach((button, at) => (button.ariaCurrent = at === current));
  }
  const leftOf = (el) => el.getBoundingClientRect().left;
  for (const type of ["pointerdown", "focusin", "input"]) root.addEventListener(type, bringUp);
  root.addEventListener("scroll", markCurrent, true);
}

// A page of our own follows the device's dark setting, unless its address names a theme.
function followDevice() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => document.body.classList.toggle("tw-dark", dark.matches);
  if (new URLSearchParams(location.search).has("theme")) return;
  dark.addEventListener("change", follow);
  follow();
}
