"""Measuring whether an explorer fits its screen."""

_MEASURE = """root => {
  const box = el => el.getBoundingClientRect(), all = name => [...root.querySelectorAll(name)];
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const those = (name, test) => all(name).filter(test).map(el => el.ariaLabel ?? el.textContent);
  const stage = root.querySelector(".tw-stage"), texts = all(".tw-cards, .tw-words, .tw-panels");
  return {
    height: box(root).height,
    hidden: stage.scrollHeight - stage.clientHeight,
    outside: those(".tw-sidebar :is(input, select, button), [role=tab], .tw-card",
      el => box(el).right > box(root).right + 1 || box(el).left < box(root).left - 1),
    cut: those(".tw-value, .tw-label, .tw-sidebar button, .tw-slider > span",
      el => el.scrollWidth > el.clientWidth + 1),
    covering: those(".tw-offers button", el => texts.some(own => meet(box(el), box(own)))),
  };
}"""


def assert_tidy(root):
    found = root.evaluate(_MEASURE)
    faults = {name: own for name, own in found.items() if isinstance(own, list) and own}
    assert not faults, faults
    return found


def assert_fits(root, height):
    found = assert_tidy(root)
    assert found["height"] <= height + 1
    assert found["hidden"] <= 1
