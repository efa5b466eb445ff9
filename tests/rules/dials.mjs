// Two equal dials, of which the second must be turned. Only a reference says which one is selected.

export function start() {
  const dials = [{ turns: 0 }, { turns: 0 }];
  return { dials, selected: dials[0] };
}

export const inputs = ["select", "turn"];

export function step(state, input) {
  if (input === "select") state.selected = state.dials[1];
  else state.selected.turns = 1;
}

export const won = (state, level) => state.dials[1].turns === level.turns;
