"""Reading and driving the replay page in a browser."""

_SCREEN = """() => [
  ...["table", "narration", "panel", "marks", "counter", "heading"].map(
    (id) => document.getElementById(id).outerHTML),
  document.getElementById("scrubber").value,
  document.title,
].join("\\n")"""


def open_replay(page, address):
    page.goto(address)
    page.wait_for_selector(".table .console")
    return page


def screen(page):
    """Everything that a step decides."""
    return page.evaluate(_SCREEN)


def step_of(page):
    return int(page.input_value("#scrubber"))


def faces(page, selector):
    return page.eval_on_selector_all(
        f"{selector} .tile:not(.cover)", "tiles => tiles.map((tile) => tile.dataset.face)"
    )


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
