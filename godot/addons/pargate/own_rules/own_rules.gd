extends "../search/game.gd"
## A game's own rules, held to the shapes that they promise.

const Compat = preload("../compat.gd")
const WholeKey = preload("whole_key.gd")

const REQUIRED := ["start", "moves", "won"]
const SHORTCUTS := ["key", "lower_bound"]
const MAX_COST := 0xFFFFFFFF
const MOVE_SHAPE := "[name, next] or [name, next, cost], with a String name and a whole cost"

var _rules
var _level
var _takes_shortcuts: bool
## For each method that the rules have, whether it takes the level after the state.
var _takes_level := {}
var _unfit := ""


func _init(rules, level, takes_shortcuts: bool = true) -> void:
	_rules = rules
	_level = level
	_takes_shortcuts = takes_shortcuts
	if typeof(rules) != TYPE_OBJECT or not is_instance_valid(rules) or rules is Script:
		_unfit = "the rules must be an object, such as `Rules.new()`"
		return
	for method in rules.get_method_list():
		if method.name in REQUIRED or method.name in SHORTCUTS:
			_inspect(method.name, method.args.size(), method.default_args.size())
	for name in REQUIRED:
		if not _takes_level.has(name):
			_unfit = "the rules have no method `%s`" % name


func state_at(position):
	if _unfit != "":
		fail("rules-failed", _unfit)
		return null
	var state = _ask("start", _level) if typeof(position) == TYPE_NIL else position
	if typeof(state) == TYPE_NIL:
		fail("rules-refused", "`start` gave no state for the level " + _brief(_level))
	# The game may play on while the search runs.
	return state if WholeKey.holds_itself(state) else Compat.deep_copy(state)


func key(state):
	if not _takes_shortcuts or not _takes_level.has("key"):
		var whole := WholeKey.of(state)
		if whole != WholeKey.NO_KEY:
			return whole
	if not _takes_level.has("key"):
		fail("rules-failed", "a state holds an object or itself, so the rules need `key`")
		return WholeKey.NO_KEY
	var own = _ask("key", state)
	if not Compat.is_text(own) and not own is int:
		_fail_shape("key", "a String or an int", own)
	return str(own)


## A key that sorts the state in place would give the moves of another one.
func checked_key(state):
	var whole := WholeKey.of(state)
	var own = key(state)
	if WholeKey.of(state) != whole:
		fail("rules-failed", "`key` changed the state that it was given: work on a deep copy")
	return own


func is_won(state) -> bool:
	var answer = _ask("won", state)
	if not answer is bool:
		_fail_shape("won", "true or false", answer)
	return answer is bool and answer


func moves(state) -> Array:
	var offered = _ask("moves", state)
	if not offered is Array:
		_fail_shape("moves", "an Array", offered)
		return []
	var checked := []
	var names := {}
	for move in offered:
		if not _is_move(move):
			_fail_shape("moves", MOVE_SHAPE, move)
			return []
		if names.has(str(move[NAME])):
			fail("rules-failed", "two moves have the name `%s`" % move[NAME])
		names[str(move[NAME])] = true
		checked.append([str(move[NAME]), move[NEXT], int(move[COST]) if move.size() > COST else 1])
	return checked if fault == null else []


func lower_bound(state) -> int:
	if not _takes_shortcuts or not _takes_level.has("lower_bound"):
		return 0
	var bound = _ask("lower_bound", state)
	if bound is float and bound == INF:
		return HOPELESS
	if (bound is int or bound is float) and not is_nan(bound):
		return 0 if bound < 0 else (MAX_COST if bound > MAX_COST else int(bound))
	_fail_shape("lower_bound", "a number", bound)
	return 0


func second_opinion(state) -> Object:
	# Moves that are played on a shared part can cancel out, and so leave its key as it was.
	if _goes_nowhere(state) and _goes_nowhere(state_at(null)):
		fail("rules-failed", "every move leads back to the same position: play on a deep copy")
	elif _takes_level.has("key") or _takes_level.has("lower_bound"):
		return get_script().new(_rules, _level, false)
	return null


func _inspect(name: String, arguments: int, defaults: int) -> void:
	var most := 1 if name == "start" else 2
	_takes_level[name] = arguments >= 2 and most == 2
	if arguments == 0 or arguments - defaults > most:
		var wanted := "the level" if name == "start" else "the state, and perhaps the level"
		_unfit = "`%s` must take %s" % [name, wanted]


func _ask(method: String, subject):
	if not is_instance_valid(_rules):
		fail("rules-failed", "the rules have been freed")
		return null
	return _rules.callv(method, [subject, _level] if _takes_level[method] else [subject])


func _goes_nowhere(state) -> bool:
	var offered := moves(state) if fault == null else []
	for move in offered:
		if key(move[NEXT]) != key(state):
			return false
	return offered.size() > 0


func _is_move(move) -> bool:
	if not move is Array or not move.size() in [2, 3]:
		return false
	var cost = move[COST] if move.size() > COST else 1
	if not Compat.is_whole(cost) or cost < 0 or cost > MAX_COST:
		return false
	return Compat.is_text(move[NAME]) and typeof(move[NEXT]) != TYPE_NIL


func _fail_shape(method: String, wanted: String, given) -> void:
	var message := "`%s` must give %s, and gave %s" % [method, wanted, _brief(given)]
	if typeof(given) == TYPE_NIL:
		message += ". So does a call that fails, for which Godot prints an error"
		if _takes_level[method]:
			message += ". Its second argument was the level, " + _brief(_level)
	fail("rules-failed", message)


func _brief(value) -> String:
	return "one that holds itself" if WholeKey.holds_itself(value) else str(value).left(80)
