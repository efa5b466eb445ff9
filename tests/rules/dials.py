"""The game of dials.mjs, as a Python module."""

inputs = ["select", "turn"]


def start(_):
    dials = [{"turns": 0}, {"turns": 0}]
    return {"dials": dials, "selected": dials[0]}


def step(state, name):
    if name == "select":
        state["selected"] = state["dials"][1]
    else:
        state["selected"]["turns"] = 1


def won(state, level):
    return state["dials"][1]["turns"] == level["turns"]
