## A shortest solution. It is first played again by the plain rules, one move at a time, and then
## gives the hint for each position along it: what is left of a shortest solution is one too.

const Game = preload("game.gd")
const Hint = preload("../hint.gd")

const UNREPEATABLE := "the rules answered differently the second time"

var is_confirmed := false

var _game: Game
var _costs_left := {}
var _next_keys := {}

## Where the replay stands.
var _state
var _cost_left: int
## The keys that the search passed and the replay has yet to, last first.
var _trail: Array
## Those of the plain moves on the way to the next of them, last first.
var _leg := []


func _init(game: Game, start, trail: Array, cost: int) -> void:
	_game = game
	_state = start
	_trail = trail
	_cost_left = cost


## Plays one move, or at the end checks the win.
func step() -> void:
	var key = _game.key(_state)
	_costs_left[key] = _cost_left
	var bound := _game.lower_bound(_state)
	if bound == Game.HOPELESS or bound > _cost_left:
		_fail("the lower bound is too high where a win costs only %d" % _cost_left)
		return
	if _leg.size() == 0 and _trail.size() > 0:
		_leg = _game.keys_between(key, _trail.pop_back())
	if _leg.size() == 0:
		is_confirmed = _cost_left == 0 and _game.is_won(_state)
		if not is_confirmed:
			_fail(UNREPEATABLE)
		return
	_next_keys[key] = _leg.pop_back()
	var move := _move_to(_state, _next_keys[key])
	if move.size() > 0:
		_state = move[Game.NEXT]
		_cost_left -= move[Game.COST]


func passes(key) -> bool:
	return _costs_left.has(key)


## The move is looked up afresh, since states that share a key may have other names for it.
func hint_at(state, key) -> Hint:
	var hint := Hint.new()
	hint.verdict = Hint.WINNABLE
	hint.steps = _costs_left[key]
	var move := _move_to(state, _next_keys[key]) if _next_keys.has(key) else []
	if move.size() > 0:
		hint.move = move[Game.NAME]
		hint.square = _game.mover(move[Game.NEXT])
		hint.direction = hint.square - _game.mover(state)
	return hint


## The cheapest move that leads to `next_key`. Without one the game is at fault.
func _move_to(state, next_key) -> Array:
	var best := []
	for move in _game.moves(state):
		var is_cheaper: bool = best.size() == 0 or move[Game.COST] < best[Game.COST]
		if is_cheaper and _game.key(move[Game.NEXT]) == next_key:
			best = move
	if best.size() == 0:
		_fail(UNREPEATABLE + ", or states that share a key do not play alike")
	return best


func _fail(message: String) -> void:
	_game.fail("rules-failed", message)
