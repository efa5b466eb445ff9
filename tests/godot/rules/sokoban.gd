## Sokoban as a game's own rules, with no pruning and no lower bound.

const Sokoban = preload("plain_sokoban.gd")

const DIRECTIONS := {"l": Vector2.LEFT, "u": Vector2.UP, "r": Vector2.RIGHT, "d": Vector2.DOWN}

var _game: Sokoban


func start(rows):
	_game = Sokoban.new(rows)
	return _game.start


func moves(state):
	var listed := []
	for name in DIRECTIONS:
		var next := _game.step(state, DIRECTIONS[name])
		if next.size() > 0:
			listed.append([name.to_upper() if next.player in state.boxes else name, next])
	return listed


func won(state):
	return _game.is_won(state)


func key(state):
	var boxes = state.boxes.duplicate()
	boxes.sort()
	return str(state.player, boxes)
