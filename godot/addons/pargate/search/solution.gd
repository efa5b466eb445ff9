## A shortest solution. The rest of a shortest solution is also shortest, so this gives the hint for
## every position along it.

const SearchGame = preload("game.gd")
const Hint = preload("../hint.gd")

var _game: SearchGame
var _costs_left := {}
var _next_keys := {}


func _init(game: SearchGame) -> void:
	_game = game


## Adds one position of the solution. `next_key` is null for the win.
func add(key, cost_left: int, next_key) -> void:
	_costs_left[key] = cost_left
	_next_keys[key] = next_key


func contains(key) -> bool:
	return _costs_left.has(key)


## Returns the hint for a position on the solution. The move is looked up again, since states that
## share a key may have different names for it.
func hint_at(state, key) -> Hint:
	var hint := Hint.new()
	hint.verdict = Hint.WINNABLE
	hint.steps = _costs_left[key]
	var is_won := typeof(_next_keys[key]) == TYPE_NIL
	var move := [] if is_won else _game.move_to(state, _next_keys[key])
	if move.size() > 0:
		hint.move = move[SearchGame.NAME]
		hint.square = _game.mover_square(move[SearchGame.NEXT])
		hint.direction = hint.square - _game.mover_square(state)
	return hint
