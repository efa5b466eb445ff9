## The work for one request, in small steps. The job looks in the cache, and otherwise searches,
## checks the result and caches it.
##
## There are two checks. A replay plays the solution by the plain rules. An audit is a short second
## search without the game's own `key` and `lower_bound`, either of which could hide a win.

const AStarSearch = preload("a_star_search.gd")
const SearchGame = preload("game.gd")
const Hint = preload("../hint.gd")
const HintCache = preload("hint_cache.gd")
const SolutionReplay = preload("replay.gd")

## An audit's budget is this much work, or this share of the main search's work if that is more.
const AUDIT_BUDGET := 2000
const AUDIT_SHARE := 0.1
## The cost of a lost position. It is an int and not INF, because Godot 3.2 rounds a large cost that
## is held in a float.
const NO_WIN := 1 << 62

## The answer, or null until it is ready.
var hint: Hint = null

var _game: SearchGame
var _cache: HintCache
var _state
var _key
var _budget: int
var _search: AStarSearch = null
var _replay: SolutionReplay = null
var _audit: AStarSearch = null
var _audit_game: SearchGame = null


func _init(game: SearchGame, cache: HintCache, position, budget: int) -> void:
	_game = game
	_cache = cache
	_budget = budget
	game.error = null
	_state = game.state_at(position)
	if game.error == null:
		_key = game.checked_key(_state)


## Takes over a later job that has the same key and budget, so that the search need not restart.
## Returns whether it did.
func take_over(later: Object) -> bool:
	var is_comparable := _game.error == null and typeof(later._key) == typeof(_key)
	if not is_comparable or later._key != _key or later._budget != _budget:
		return false
	# A state with the same key may have other names for its moves.
	_state = later._state
	return true


func step() -> void:
	if _game.error == null:
		_work()
	if _game.error != null:
		hint = Hint.new()
		hint.verdict = Hint.INVALID
		hint.code = _game.error.code
		hint.message = _game.error.message
	if hint != null and _search != null:
		hint.work = _search.work


func has_searched() -> bool:
	return _search != null


## Frees a small part of the searches' memory, and returns false once none is left.
func free_some() -> bool:
	for search in [_search, _audit]:
		if search != null and search.frontier.free_some():
			return true
	return false


func _work() -> void:
	if _search != null and _search.verdict == "":
		_search.step()
	elif _game.key(_state) != _key:
		_game.fail("bad-request", "the position changed before its hint was ready: pass a copy")
	else:
		if _search != null:
			_confirm()
		hint = _cache.lookup(_state, _key, _budget) if _game.error == null else null
		if hint == null and _search == null:
			_search = AStarSearch.new(_game, _state, _budget)


## Runs one step of checking the search's verdict, and caches the verdict once it has passed.
func _confirm() -> void:
	match _search.verdict:
		Hint.WINNABLE:
			_confirm_win()
		Hint.LOST:
			_confirm_loss()
		Hint.UNDECIDED:
			_cache.add_undecided(_key, _budget, _search.lower_bound)


func _confirm_win() -> void:
	if _replay == null:
		_replay = SolutionReplay.new(_game, _state, _search.frontier)
	if not _replay.is_confirmed:
		_replay.step()
	# No win can cost less than 0, so such a solution needs no audit.
	elif _search.frontier.cost == 0 or _step_audit(_search.frontier.cost):
		_cache.add_solution(_replay.solution)


func _confirm_loss() -> void:
	if _step_audit(NO_WIN):
		_cache.add_lost(_key)


## Runs one step of the audit. Returns true once the audit has ended without finding a win that
## costs less than `claimed`.
func _step_audit(claimed: int) -> bool:
	if _audit_game == null:
		_audit_game = _game.game_for_audit(_state) as SearchGame
		if _audit_game == null:
			return _game.error == null
		var budget := int(max(AUDIT_BUDGET, _search.work * AUDIT_SHARE))
		_audit = AStarSearch.new(_audit_game, _state, budget)
	elif _audit_game.error != null:
		_game.fail(_audit_game.error.code, _audit_game.error.message)
	elif _audit.lower_bound >= claimed or _audit.verdict in [Hint.LOST, Hint.UNDECIDED]:
		return true
	elif _audit.verdict == Hint.WINNABLE:
		var cause := "`key` leaves out something that matters, or `lower_bound` is too high"
		_game.fail("rules-failed", "%s: a win in %d was missed" % [cause, _audit.frontier.cost])
	else:
		_audit.step()
	return false
