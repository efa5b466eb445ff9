## The work for one hint: a look in the memory, else a search, and a check of what that found.

const Game = preload("game.gd")
const Hint = preload("../hint.gd")
const Memory = preload("memory.gd")
const Replay = preload("replay.gd")
const Search = preload("search.gd")

## An audit may take this much work, or this share of the search's own if that is more.
const AUDIT_BUDGET := 2000
const AUDIT_SHARE := 0.1
## The cost of a lost position. It is an int, since Godot 3.2 rounds a large cost in a float.
const NO_WIN := 1 << 62

## Null until it is ready.
var hint: Hint = null

var _game: Game
var _memory: Memory
var _state
var _key
var _budget: int
var _search: Search = null
var _replay: Replay = null
## A short search without the game's own key and bound, either of which could hide a win.
var _audit: Search = null
var _audited: Game = null


func _init(game: Game, memory: Memory, position, budget: int) -> void:
	_game = game
	_memory = memory
	_budget = budget
	game.fault = null
	_state = game.state_at(position)
	if game.fault == null:
		_key = game.checked_key(_state)


## Whether this also answers a later inquiry, which then need not start afresh.
func absorb(later: Object) -> bool:
	var is_comparable := _game.fault == null and typeof(later._key) == typeof(_key)
	if not is_comparable or later._key != _key or later._budget != _budget:
		return false
	# A state with the same key may have other names for its moves.
	_state = later._state
	return true


func step() -> void:
	if _game.fault == null:
		_proceed()
	if _game.fault != null:
		hint = Hint.new()
		hint.verdict = Hint.INVALID
		hint.code = _game.fault.code
		hint.message = _game.fault.message
	if hint != null and _search != null:
		hint.work = _search.work


func has_searched() -> bool:
	return _search != null


## Frees a little of the memory that the searches took. False once none is left.
func release() -> bool:
	for search in [_search, _audit]:
		if search != null and search.frontier.release():
			return true
	return false


func _proceed() -> void:
	if _search != null and _search.verdict == "":
		_search.step()
	elif _game.key(_state) != _key:
		_game.fail("bad-request", "the position changed before its hint was ready: pass a copy")
	else:
		if _search != null:
			_confirm()
		hint = _memory.recall(_state, _key, _budget) if _game.fault == null else null
		if hint == null and _search == null:
			_search = Search.new(_game, _state, _budget)


## Checks a little of the search's verdict, and once it stands, adds it to the memory.
func _confirm() -> void:
	match _search.verdict:
		Hint.WINNABLE:
			_confirm_win()
		Hint.LOST:
			_confirm_loss()
		Hint.UNDECIDED:
			_memory.add_undecided(_key, _budget, _search.lower_bound)


func _confirm_win() -> void:
	if _replay == null:
		_replay = Replay.new(_game, _state, _search.frontier)
	if not _replay.is_confirmed:
		_replay.step()
	elif _search.frontier.cost == 0 or _is_audited(_search.frontier.cost):
		_memory.add_route(_replay.route)


func _confirm_loss() -> void:
	if _is_audited(NO_WIN):
		_memory.add_lost(_key)


## Does a step of the audit. True once it has ended without a win that costs less than `claimed`.
func _is_audited(claimed: int) -> bool:
	if _audited == null:
		_audited = _game.second_opinion(_state) as Game
		if _audited == null:
			return _game.fault == null
		_audit = Search.new(_audited, _state, int(max(AUDIT_BUDGET, _search.work * AUDIT_SHARE)))
	elif _audited.fault != null:
		_game.fail(_audited.fault.code, _audited.fault.message)
	elif _audit.lower_bound >= claimed or _audit.verdict in [Hint.LOST, Hint.UNDECIDED]:
		return true
	elif _audit.verdict == Hint.WINNABLE:
		var cause := "`key` drops something, or `lower_bound` is too high"
		_game.fail("rules-failed", "%s: a win in %d was missed" % [cause, _audit.frontier.cost])
	else:
		_audit.step()
	return false
