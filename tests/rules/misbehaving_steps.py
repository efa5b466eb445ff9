"""The game of misbehaving_steps.mjs, as a Python module."""

outside = []


def start(level):
    fault = level.get("fault")
    outside.clear()
    if fault == "nothing-to-change":
        return 0
    state = {"a": 0, "b": 0}
    if fault == "uncopyable":
        state["dice"] = (number for number in range(6))
    if fault == "shared-closure":
        state["raise"] = lambda: state.update(b=state["b"] + 1)
    return state


def inputs(_, level):
    return [1, 2] if level.get("fault") == "inputs-not-names" else ["a", "b", "wait", "refused"]


def step(state, name, level):
    fault = level.get("fault")
    if name == "refused":
        state["a"] = 3
        return False
    if name == "wait":
        return None
    if fault == "returns-new-state":
        return state | {"a": state["a"] + 1}
    if fault == "throws" and state["a"] == 2:
        return state.step
    if name == "a":
        state["a"] += 1
    elif fault == "shared-closure":
        state["raise"]()
    elif fault == "global":
        outside.append(name)
        state["b"] = len(outside)
    else:
        state["b"] += 1
    return True


def won(state):
    return state["a"] + state["b"] >= 3


def key(state, level):
    return str(state["a"]) if level.get("fault") == "key-omits" else f"{state['a']} {state['b']}"
