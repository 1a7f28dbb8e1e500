// Times a page from a user's input to its first and its last change of picture. A change counts as
// shown two animation frames after it is made, and an image only once it is decoded.
(selector) => {
  const frame = () => new Promise(requestAnimationFrame);
  const clock = (window.clock = { began: 0, first: 0, last: 0, busy: 0, frames: new Set() });
  for (const type of ["keydown", "pointerup", "click", "change"]) {
    addEventListener(type, (event) => (clock.began ||= event.timeStamp), true);
  }
  new MutationObserver(async (changes) => {
    const inside = (change) => (change.target.closest ? change.target : change.target.parentNode);
    if (!changes.some((change) => inside(change)?.closest(selector))) return;
    clock.busy++;
    const images = [...document.querySelectorAll(`:is(${selector}) img`)];
    await Promise.allSettled(images.map((image) => image.decode()));
    clock.frames.add(await frame());
    await frame();
    clock.last = performance.now();
    clock.first ||= clock.last;
    clock.busy--;
  }).observe(document.body, { childList: true, subtree: true });

  clock.reset = () => Object.assign(clock, { began: 0, first: 0, last: 0, frames: new Set() });
  clock.result = async (quiet, wait) => {
    const deadline = performance.now() + wait;
    const still = () => clock.last && !clock.busy && performance.now() - clock.last > quiet;
    while (!still() && performance.now() < deadline) await new Promise((go) => setTimeout(go, 30));
    return clock.last ? [clock.first - clock.began, clock.last - clock.began] : null;
  };
}
