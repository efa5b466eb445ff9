## Checks a search's solution by playing it with the plain rules, one move at a time. The solution
## must end in a win at the cost that the search found, and the lower bound must never exceed the
## remaining cost.

const Frontier = preload("frontier.gd")
const SearchGame = preload("game.gd")
const Solution = preload("solution.gd")

var solution: Solution
var is_confirmed := false

var _game: SearchGame
## The search's frontier, or null once the path back to the start has been read from it.
var _frontier: Frontier
var _state
var _cost_left: int
## The keys on the search's path that the replay has not reached yet, in reverse order.
var _pending_keys := []
## The names of the plain moves that lead to the next of those keys, in reverse order.
var _pending_moves := []


## The current node of `frontier` must be the win.
func _init(game: SearchGame, start, frontier: Frontier) -> void:
	solution = Solution.new(game)
	_game = game
	_frontier = frontier
	_state = start
	_cost_left = frontier.cost


func step() -> void:
	if _frontier != null:
		_trace_back()
		return
	var bound := _game.lower_bound(_state)
	if bound == SearchGame.UNWINNABLE or bound > _cost_left:
		_fail("the lower bound is too high where a win costs only %d" % _cost_left)
	elif _pending_moves.size() > 0:
		_play(_pending_moves.pop_back())
	elif _pending_keys.size() > 0:
		_pending_moves = _game.names_between(_state, _pending_keys.pop_back())
	elif _cost_left == 0 and _game.is_won(_state):
		solution.add(_game.key(_state), 0, null)
		is_confirmed = true
	else:
		_fail(SearchGame.NONDETERMINISTIC)


func _trace_back() -> void:
	var key = _frontier.key
	if _frontier.go_to_parent():
		_pending_keys.append(key)
	else:
		_frontier = null


func _play(name: String) -> void:
	for move in _game.moves(_state):
		if move[SearchGame.NAME] == name:
			solution.add(_game.key(_state), _cost_left, _game.checked_key(move[SearchGame.NEXT]))
			_state = move[SearchGame.NEXT]
			_cost_left -= move[SearchGame.COST]
			return
	_fail(SearchGame.NONDETERMINISTIC)


func _fail(message: String) -> void:
	_game.fail("rules-failed", message)
