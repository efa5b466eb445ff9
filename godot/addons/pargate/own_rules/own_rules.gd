extends "../search/game.gd"
## Adapts a game's own rules to SearchGame, and checks the type of everything that they return.

const Compat = preload("../compat.gd")
const DefaultKey = preload("default_key.gd")
const ObjectReader = preload("objects.gd")
const RulesModule = preload("rules_module.gd")
const StateKey = preload("state_key.gd")
const Stepper = preload("stepper.gd")

const NO_REPLAY := (
	"the rules set `replay`, under which each step of a search would restart the player's own game."
	+ " For hints, keep the whole position in a state that can be copied"
)
## Under `step`, constants are looked for in this many expansions, and then in one of so many.
const CONSTANT_SEARCHES := 32
## The largest cost of a move, and the cap on a lower bound. The gate's costs also have 32 bits.
const MAX_COST := 0xFFFFFFFF
const MOVE_SHAPE := "[name, next] or [name, next, cost], with a String name and a whole cost"

var _module: RulesModule
var _objects := ObjectReader.new()
var _state_key := StateKey.new(_objects)
## Plays the rules if they have `inputs` and `step`, and is null otherwise.
var _stepper: Stepper = null
var _expansions := 0
## False in an audit, which ignores `lower_bound`, and uses `key` only where the default key fails.
var _uses_shortcuts: bool
## Why the rules cannot be used at all, or "".
var _setup_error := ""


func _init(rules, level, uses_shortcuts: bool = true) -> void:
	_uses_shortcuts = uses_shortcuts
	_module = RulesModule.new(rules, [])
	_module.level = level
	_setup_error = _module.setup_error
	for name in ["start", "won", "step" if _module.has("step") else "moves"]:
		if _setup_error == "" and not _module.has(name):
			_setup_error = "the rules have no method `%s`" % name
	if _setup_error == "" and _module.replays:
		_setup_error = NO_REPLAY
	if _module.has("step"):
		_stepper = Stepper.new(_module, _objects)


func state_at(position):
	if _setup_error != "":
		fail("rules-failed", _setup_error)
		return null
	var state = _start() if typeof(position) == TYPE_NIL else position
	if typeof(state) == TYPE_NIL:
		fail(
			"rules-refused",
			"`start` returned no state for the level " + RulesModule.quote(_module.level)
		)
	elif _stepper != null:
		return _first_copy(state)
	# The state is copied because the game may keep changing it while the search runs.
	return state if DefaultKey.is_cyclic(state) else Compat.deep_copy(state)


func key(state):
	if not _module.has("key"):
		var shows_aliases := _stepper != null and not _module.has("copy")
		var whole_key := _state_key.with_aliases(state) if shows_aliases else _state_key.of(state)
		if _state_key.omission != "":
			fail("rules-failed", "a state holds %s, so the rules need `key`" % _state_key.omission)
		return whole_key
	if not _uses_shortcuts:
		var full_key := DefaultKey.of(state, _objects if _stepper != null else null)
		if full_key != DefaultKey.NO_KEY:
			return full_key
	var own = _call_rule("key", state)
	if not Compat.is_text(own) and not own is int:
		_fail_type("key", "a String or an int", own)
	return str(own)


## Returns the state's key, and fails if the rules' `key` changes the state, such as by sorting it
## in place. The search would otherwise get the moves of a different state.
func checked_key(state):
	var full_key := DefaultKey.of(state)
	var own = key(state)
	if DefaultKey.of(state) != full_key:
		fail("rules-failed", "`key` changed the state that it was given: work on a deep copy")
	return own


func is_won(state) -> bool:
	var answer = _call_rule("won", state)
	if not answer is bool:
		_fail_type("won", "true or false", answer)
	return answer is bool and answer


func moves(state) -> Array:
	if _stepper != null:
		return _moves_by_step(state)
	var listed = _call_rule("moves", state)
	if not listed is Array:
		_fail_type("moves", "an Array", listed)
		return []
	var checked := []
	var names := {}
	for move in listed:
		if not _is_move(move):
			_fail_type("moves", MOVE_SHAPE, move)
			return []
		if names.has(str(move[NAME])):
			fail("rules-failed", "two moves have the name `%s`" % move[NAME])
		names[str(move[NAME])] = true
		var cost := int(move[COST]) if move.size() > COST else 1
		checked.append([str(move[NAME]), move[NEXT], cost])
	return checked if error == null else []


func lower_bound(state) -> int:
	if not _uses_shortcuts or not _module.has("lower_bound"):
		return 0
	var bound = _call_rule("lower_bound", state)
	if bound is float and bound == INF:
		return UNWINNABLE
	if (bound is int or bound is float) and not is_nan(bound):
		return 0 if bound < 0 else (MAX_COST if bound > MAX_COST else int(bound))
	_fail_type("lower_bound", "a number", bound)
	return 0


func game_for_audit(state) -> Object:
	# Moves that change a shared part of the state can cancel out, and so escape the check in
	# `expand`. The symptom is that no move changes the key.
	if _only_loops(state) and _only_loops(state_at(null)):
		fail("rules-failed", "every move leads back to the same position: work on a deep copy")
	elif _module.has("key") or _module.has("lower_bound"):
		var audit = get_script().new(_module.rules, _module.level, false)
		audit._stepper = _stepper
		return audit
	return null


func _start():
	# A game that changes its state in place may change the level that it was started on, too.
	var level = _module.level
	var is_shared: bool = _stepper == null or DefaultKey.is_cyclic(level)
	return _call_rule("start", level if is_shared else Compat.deep_copy(level))


## Copies the state that a search starts from, since the game may keep changing it meanwhile.
func _first_copy(state):
	if _stepper.check_changeable(state) and _expansions == 0 and not _module.has("copy"):
		_stepper.learn_constants(_start(), _start())
	var copies := _stepper.copies(state, 1)
	_take_step_error()
	return copies.pop_back()


func _moves_by_step(state) -> Array:
	if not is_instance_valid(_module.rules):
		fail("rules-failed", "the rules have been freed")
		return []
	_expansions += 1
	var is_sampled := _expansions <= CONSTANT_SEARCHES or _expansions % CONSTANT_SEARCHES == 0
	var learns := is_sampled and not _module.has("copy")
	var state_key = key(state)
	var listed := []
	var inputs := _stepper.inputs(state)
	var copies := _stepper.copies(state, inputs.size() * (2 if learns else 1))
	for input in inputs if _stepper.error == "" else []:
		var next = copies.pop_back()
		var result = _stepper.step(next, input)
		if result is bool and not result:
			continue
		if key(next) != state_key:
			listed.append([input, next, 1])
		elif _stepper.looks_like_state(result, next) and key(result) != state_key:
			fail("rules-failed", Stepper.RETURNED_NEW_STATE + ": " + Stepper.USE_MOVES)
		if learns:
			# Whatever the same step on two copies makes them share is a constant.
			var twin = copies.pop_back()
			_stepper.step(twin, input)
			_stepper.learn_constants(next, twin)
	_take_step_error()
	if key(state) != state_key:
		fail(
			"rules-failed",
			"`step` changed the original of a copy, which must share no part with it"
		)
	return listed if error == null else []


func _take_step_error() -> void:
	if _stepper.error != "":
		var cure := ": keep it out of the state, or define `copy`" if _stepper.is_copy_error else ""
		fail("rules-failed", _stepper.error + cure)
	_stepper.error = ""


func _call_rule(method: String, argument):
	if not is_instance_valid(_module.rules):
		fail("rules-failed", "the rules have been freed")
		return null
	return _module.call_rule(method, [argument])


## Whether the state has moves, and every one of them leads back to the same key.
func _only_loops(state) -> bool:
	var listed := moves(state) if error == null else []
	for move in listed:
		if key(move[NEXT]) != key(state):
			return false
	return listed.size() > 0


func _is_move(move) -> bool:
	if not move is Array or not move.size() in [2, 3]:
		return false
	var cost = move[COST] if move.size() > COST else 1
	if not Compat.is_whole(cost) or cost < 0 or cost > MAX_COST:
		return false
	return Compat.is_text(move[NAME]) and typeof(move[NEXT]) != TYPE_NIL


func _fail_type(method: String, wanted: String, given) -> void:
	var message := (
		"`%s` must return %s, and returned %s" % [method, wanted, RulesModule.quote(given)]
	)
	if typeof(given) == TYPE_NIL:
		message += ". A script error also returns null, so check Godot's output"
		if _module.takes_level(method):
			message += (
				". The method's second argument was the level, " + RulesModule.quote(_module.level)
			)
	fail("rules-failed", message)
