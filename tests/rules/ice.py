"""The game of ice.mjs, as a Python module."""

FLOOR = {"name": "floor"}
ICE = {"name": "ice"}
ANSWERS = {
    "list": lambda: ["sun", "ice"],
    "collection": lambda: ("ice",),
    "name": lambda: "ice",
    "empty": list,
    "empty-name": str,
    "nothing": lambda: None,
    "false": lambda: False,
    "true": lambda: True,
    "number": lambda: 7,
    "mixed": lambda: ["ice", 7],
    "flags": lambda: {"ice": False},
    "nested": lambda: [["ice"]],
    "throws": lambda: FLOOR["missing"],
}


class Game:
    def __init__(self, walker):
        self.walkers = [walker]


class View:
    @property
    def walkers(self):
        return games["current"].walkers


lasting = Game({})
lasting.walkers[0]["game"] = lasting
lasting_walker = {}
games = {}

replay = True
inputs = ["jump", "walk"]


def start(level):
    style = level.get("style")
    games["current"] = lasting if style == "reset" else Game(lasting_walker if style == "part" else {})
    games["current"].walkers[0].update(x=0, tile=FLOOR)
    return View() if style == "hidden" else games["current"]


def step(game, name, level):
    walker = game.walkers[0]
    if name == "jump" and not (level.get("jump") and walker["x"] == 0):
        return False
    walker["x"] += 2 if name == "jump" else 1
    walker["tile"] = ICE if walker["x"] == level.get("ice") else FLOOR
    return True


def won(game):
    return game.walkers[0]["x"] == 3


def key(game):
    return str(game.walkers[0]["x"])


def snapshot(game):
    return Game(dict(game.walkers[0]))


def uses(game, _name, _successor, level):
    if "answer" in level:
        return ANSWERS[level["answer"]]()
    return game.walkers[0]["tile"] is not FLOOR and "ice"
