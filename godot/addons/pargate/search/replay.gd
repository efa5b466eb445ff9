## Plays a search's solution again by the plain rules, one move at a time. It must end won, at the
## cost that the search paid, and keep to the lower bound.

const Frontier = preload("frontier.gd")
const Game = preload("game.gd")
const Route = preload("route.gd")

var route: Route
var is_confirmed := false

var _game: Game
## Null once the way back to the start has been read from it.
var _frontier: Frontier
var _state
var _cost_left: int
## The keys that the search passed and the replay has yet to, last first.
var _trail := []
## The names of the plain moves on the way to the next of them, last first.
var _leg := []


## `frontier` stands at the win.
func _init(game: Game, start, frontier: Frontier) -> void:
	route = Route.new(game)
	_game = game
	_frontier = frontier
	_state = start
	_cost_left = frontier.cost


func step() -> void:
	if _frontier != null:
		_trace_back()
		return
	var bound := _game.lower_bound(_state)
	if bound == Game.HOPELESS or bound > _cost_left:
		_fail("the lower bound is too high where a win costs only %d" % _cost_left)
	elif _leg.size() > 0:
		_play(_leg.pop_back())
	elif _trail.size() > 0:
		_leg = _game.names_between(_state, _trail.pop_back())
	elif _cost_left == 0 and _game.is_won(_state):
		route.add(_game.key(_state), 0, null)
		is_confirmed = true
	else:
		_fail(Game.UNREPEATABLE)


func _trace_back() -> void:
	var key = _frontier.key
	if _frontier.retreat():
		_trail.append(key)
	else:
		_frontier = null


func _play(name: String) -> void:
	for move in _game.moves(_state):
		if move[Game.NAME] == name:
			route.add(_game.key(_state), _cost_left, _game.checked_key(move[Game.NEXT]))
			_state = move[Game.NEXT]
			_cost_left -= move[Game.COST]
			return
	_fail(Game.UNREPEATABLE)


func _fail(message: String) -> void:
	_game.fail("rules-failed", message)
