"""The game of graph_steps.mjs, as a Python module."""

WALKING = object()


class Walk:
    def __init__(self, level):
        self.edges = level["edges"]
        self.mode = WALKING
        self.token = {"node": 0, "walk": self}
        self.pieces = [self.token]

    def follow(self, index):
        edges = self.edges[self.token["node"]]
        if index >= len(edges) or self.mode is not WALKING:
            return False
        self.pieces[0]["node"] = edges[index][0]
        return True


start = Walk
inputs = ["wait", "0", "1", "2", "3", "4", "5"]


def step(walk, name):
    return name == "wait" or walk.follow(int(name))


def won(walk, level):
    return walk.token["node"] in level["wins"]


def key(walk):
    return str(walk.token["node"])


def lower_bound(walk, level):
    bound = level["bounds"][walk.token["node"]]
    return float("inf") if bound is None else bound


def uses(walk, name, successor, level):
    if name != "wait":
        yield from level["mechanics"][walk.token["node"]][int(name)]
        yield from level["marks"][successor.token["node"]]
