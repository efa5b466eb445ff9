"""The game of graph_replay.mjs, as a Python module."""

replay = True
game = {}


def start(level):
    game.update(node=0, edges=level.pop("edges"))


def inputs(_):
    return [str(index) for index in range(len(game["edges"][game["node"]]))]


def step(_, name):
    game["previous"] = game["node"]
    game["node"] = game["edges"][game["node"]][int(name)][0]


def won(_, level):
    return game["node"] in level["wins"]


def key(_):
    return str(game["node"])


def uses(_state, name, _successor, level):
    return level["mechanics"][game["previous"]][int(name)] + level["marks"][game["node"]]
