"""The game of graph.mjs, as a Python module."""


def start(level):
    return 0, 0


def moves(state, level):
    node, copy = state
    for index, (target, cost) in enumerate(level["edges"][node]):
        yield f"{copy}:{index}", (target, (copy + index) % 3), cost


def won(state, level):
    return state[0] in level["wins"]


def key(state):
    return str(state[0])


def lower_bound(state, level):
    bound = level["bounds"][state[0]]
    return float("inf") if bound is None else bound


def uses(state, name, successor, level):
    return {*level["mechanics"][state[0]][int(name[2:])], *level["marks"][successor[0]]}
