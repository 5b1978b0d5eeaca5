// What a choice of seat or call leads to, so that the next tap is always the useful one.

const SEATS = ["E", "S", "W", "N"];

/** Whether the keys should go on to this field when the one before it is full. */
export function isWanted({ root, inputs, kind }) {
  const seat = root.closest(".seat");
  if (!seat) return kind !== "names" && inputs.tiles.name !== "hand";
  return kind === "hand" && seat.querySelector('[value="win"]').checked;
}

export function followChoices(form, keypad) {
  form.addEventListener("change", ({ target }) => {
    if (target.closest(".calls")) called(target, keypad);
    else if (target.name === "from" && form.elements.tile) chooseOwner(form, target.value, keypad);
    else if (target.name === "seat") barOwnDiscard(form);
  });
  if (form.elements.seat && form.elements.from.value !== ownSeat(form)) barOwnDiscard(form);
}

/** The seats stand in turn order from the tile's owner, who has no call to make. */
function chooseOwner(form, owner, keypad) {
  const first = SEATS.indexOf(owner) + 1;
  for (const seat of [...SEATS.slice(first), ...SEATS.slice(0, first)]) {
    const card = form.querySelector(`[data-seat="${seat}"]`);
    card.parentElement.append(card);
    card.classList.toggle("owner", seat === owner);
  }
  for (const call of form.elements[owner]) call.checked = false;
  if (!form.elements.tile.value) keypad.open(keypad.fieldOf(form.elements.tile));
}

function called(input, keypad) {
  const card = input.closest(".seat");
  for (const call of card.querySelectorAll(".calls input")) call.checked &&= call === input;
  const hand = keypad.fieldOf(card.querySelector(".hand"));
  if (input.checked && input.value === "win" && hand.room > 0) keypad.open(hand);
  else if (card.contains(keypad.active?.root ?? null)) keypad.open(null);
}

const ownSeat = (form) => form.elements.seat.value || "E";

function barOwnDiscard(form) {
  if (form.elements.from.value === ownSeat(form)) form.querySelector('[name="from"][value=""]').click();
  for (const choice of form.elements.from) choice.disabled = choice.value === ownSeat(form);
}
