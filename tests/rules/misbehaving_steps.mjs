// A game in which two counts go up to a sum of 3, played by `step` on copies. A level's `fault` names its mistake.

let outside = 0;

class Hidden {
  #count = 0;
  a = 0;
  get b() {
    return this.#count;
  }
  set b(count) {
    this.#count = count;
  }
}

export function start({ fault }) {
  outside = 0;
  if (fault === "nothing-to-change") return 0;
  if (fault === "uncopyable") return new Hidden();
  const state = { a: 0, b: 0 };
  if (fault === "shared-closure") state.raise = () => (state.b += 1);
  return state;
}

export const inputs = (_, { fault }) => (fault === "inputs-not-names" ? [1, 2] : ["a", "b", "wait", "refused"]);

export function step(state, input, { fault }) {
  if (input === "refused") {
    state.a = 3;
    return false;
  }
  if (input === "wait") return undefined;
  if (fault === "returns-new-state") return { ...state, a: state.a + 1 };
  if (fault === "throws" && state.a === 2) return null.step;
  if (input === "a") state.a += 1;
  else if (fault === "shared-closure") state.raise();
  else if (fault === "global") state.b = outside += 1;
  else state.b += 1;
  return true;
}

export const won = (state) => state.a + state.b >= 3;
export const key = (state, { fault }) => (fault === "key-omits" ? `${state.a}` : `${state.a} ${state.b}`);
