def start(level):
    return 0, 0


def moves(jugs, level):
    left, right = jugs
    left_size, right_size = level["sizes"]
    to_right = min(left, right_size - right)
    to_left = min(right, left_size - left)
    yield from [("fill-left", (left_size, right)), ("fill-right", (left, right_size))]
    yield from [("empty-left", (0, right)), ("empty-right", (left, 0))]
    yield from [("pour-right", (left - to_right, right + to_right)), ("pour-left", (left + to_left, right - to_left))]


def won(jugs, level):
    return level["wanted"] in jugs
