## A shortest solution, which gives the hint for each position along it: what is left of a
## shortest solution is one too.

const Game = preload("game.gd")
const Hint = preload("../hint.gd")

var _game: Game
var _costs_left := {}
var _next_keys := {}


func _init(game: Game) -> void:
	_game = game


## `next_key` is null at the win.
func add(key, cost_left: int, next_key) -> void:
	_costs_left[key] = cost_left
	_next_keys[key] = next_key


func passes(key) -> bool:
	return _costs_left.has(key)


## The move is looked up afresh, since states that share a key may have other names for it.
func hint_at(state, key) -> Hint:
	var hint := Hint.new()
	hint.verdict = Hint.WINNABLE
	hint.steps = _costs_left[key]
	var is_won := typeof(_next_keys[key]) == TYPE_NIL
	var move := [] if is_won else _game.move_to(state, _next_keys[key])
	if move.size() > 0:
		hint.move = move[Game.NAME]
		hint.square = _game.mover(move[Game.NEXT])
		hint.direction = hint.square - _game.mover(state)
	return hint
