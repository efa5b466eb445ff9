## Plays a level by a module that defines `inputs` and `step`.
##
## A state comes about in one of two ways. By replay, the host calls `start` and then steps that one
## state through the inputs, as a player would. By copy, it steps a copy of the parent's state.
## Replay is the reference: a module that does not ask for it gets copies, and a sample of those is
## compared with replays.

const JsonForm = preload("json_form.gd")
const LevelSource = preload("level_source.gd")
const Nodes = preload("nodes.gd")
const Observer = preload("observer.gd")
const Position = preload("position.gd")
const ReplayedUses = preload("replayed_uses.gd")
const Reply = preload("reply.gd")
const RulesModule = preload("addon/own_rules/rules_module.gd")
const Stepper = preload("addon/own_rules/stepper.gd")

const USE_REPLAY := (
	"a copy cannot take along a node, a function or an autoload's variables: set `replay` to true "
	+ "and define a `key`, so that each state is rebuilt from `start`, or define `copy(state)`"
)
const RESET_IN_START := (
	"`start` must reset everything that play depends on, and play must not depend on chance or the "
	+ "clock"
)
const FALSE_AFTER_CHANGE := (
	"`step` returned false after it had changed the key, and the search took that input for illegal;"
	+ " if the game's result means something else, do not return it"
)
## So many of a search's illegal inputs are checked for that mistake.
const ILLEGAL_INPUT_CHECKS := 200
## Comparing one move with a replay costs a step for each input on the way there. The player
## has credit for so many steps at first, which covers a small level, and earns more as it expands.
const FIRST_CREDIT := 30000
const CREDIT_PER_EXPANSION := 2
## Calling `start` counts as this many steps.
const COST_OF_START := 10
## So many moves of each kind are samples for time_check.gd. A move's kind is its input and the
## number of objects that it made, since a timer, a tween and an `await` each make one.
const SAMPLES_PER_KIND := 8
## The number of the route without any input.
const START := -1

var _observer: Observer
var _module: RulesModule
var _levels: LevelSource
var _nodes: Nodes
var _stepper: Stepper
var _credit := FIRST_CREDIT
var _illegal_inputs := 0
## For each route, its last input and the number of the route before that. A chain of objects would
## overflow the stack when it is freed.
var _last_inputs := []
var _earlier_routes := []
var _samples := []
var _samples_by_kind := {}
## The level of the copies, while a sample is played on another.
var _own_level


func _init(observer: Observer, levels: LevelSource, nodes: Nodes) -> void:
	_observer = observer
	_module = observer.module
	_levels = levels
	_nodes = nodes
	_stepper = Stepper.new(_module, observer.objects)


func first(state) -> Position:
	# A later request may ask for keys to be compared with those of these first states, which may be
	# gone by then.
	_observer.is_exact = _module.has("key") and not _observer.is_audit
	if _module.replays:
		_nodes.free_unused([state])
		return _observe(state, START)
	_stepper.check_changeable(state)
	_check_stepper()
	var position := _observe(state, START)
	var second = _restart()
	if _observer.own_key(second) != position.own_key:
		_fail_second_start(state, second)
	if not _module.has("copy"):
		_stepper.learn_constants(state, second)
	# A game that has one object for its state resets that object in each `start`.
	position.state = _copies(second, 1)[0]
	return position


## Adds a position's moves to the reply, and returns how many were omitted as repeats.
func expand(parent: Position, reply: Reply, paid: int, only: Array) -> int:
	var omitted := 0
	for move in _by_replay(parent, only) if _module.replays else _by_checked_copy(parent, only):
		# An input that leaves the key as it was is always sent, since it may show that the key omits
		# something.
		var may_show_omission: bool = move[1].key == parent.key and not _observer.is_audit
		if may_show_omission or reply.is_wanted(move[1].key, paid, 1):
			reply.add(move[0], move[1], 1)
		else:
			omitted += 1
	return omitted


## Plays the input with this name and adds it to the reply. Returns false if it is no move.
func follow(parent: Position, name: String, reply: Reply) -> bool:
	# Finding the last move's mechanics has started the game again.
	if _module.replays and _observer.names_mechanics:
		parent.state = rebuild(parent)
	if not name in _inputs(parent.state):
		return false
	var moves := _play(parent, parent.state, name) if _module.replays else _by_copy(parent, [name])
	if moves.size() == 0 or moves[0][1].key == parent.key and not _observer.is_audit:
		return false
	if _module.replays:
		_add_replayed_mechanics(parent, moves)
	reply.add(name, moves[0][1], 1)
	return true


## Plays the reply's route again without a copy, so that a solution is one that the game accepts.
func check_route(reply: Reply) -> void:
	if _module.replays or reply.names.size() < 2:
		return
	var level = _module.level
	var state = _restart()
	for place in range(1, reply.names.size()):
		var expected: Position = reply.positions[place]
		var is_legal := not _is_false(step(state, reply.names[place]))
		var is_same := _observer.own_key(state) == expected.own_key
		if not is_legal or not is_same or _observer.won(state) != expected.won:
			_fail_copy("plays `%s` differently from the original" % reply.names[place])
	_module.level = level


## Returns the moves that have become samples since the last call.
func take_samples() -> Array:
	var taken := _samples
	_samples = []
	return taken


## Returns a new state in the position before a sample.
func begin_sample(sample: Dictionary):
	_own_level = _module.level
	return rebuild(sample.parent)


func step_sample(sample: Dictionary, state) -> void:
	sample["is_legal"] = not _is_false(step(state, sample.name))


## Returns whether the sample has led to the same position as in the search.
func end_sample(sample: Dictionary, state) -> bool:
	var key: String = _observer.own_key(state) if sample.is_legal else sample.parent.own_key
	if not _module.replays:
		_module.level = _own_level
	return key == sample.key


## Makes a position's state from `start`.
func rebuild(position: Position):
	var state = _restart()
	for name in _inputs_of(position):
		step(state, name)
	if _observer.own_key(state) != position.own_key:
		var cure := RESET_IN_START if _module.replays else RESET_IN_START + "; also, " + USE_REPLAY
		_observer.pipes.fail("the same inputs led to another position the second time", cure)
	return state


func step(state, name: String):
	var result = _stepper.step(state, name)
	_check_stepper()
	if _module.replays:
		_nodes.free_queued()
	return result


func _offer_sample(parent: Position, name: String, key: String, new_objects: float) -> void:
	var kind := str(name, " ", new_objects, " ", key == parent.own_key)
	_samples_by_kind[kind] = _samples_by_kind.get(kind, 0) + 1
	if _samples_by_kind[kind] <= SAMPLES_PER_KIND and not _observer.is_audit:
		_samples.append({"parent": parent, "name": name, "key": key})


func _by_replay(parent: Position, only := []) -> Array:
	var level = _module.level
	var state = rebuild(parent)
	var names := _inputs(state, only)
	var moves := []
	for index in names.size():
		moves += _play(parent, state if index == 0 else rebuild(parent), names[index])
	_add_replayed_mechanics(parent, moves)
	# Each replay had a level of its own, and the copies get back the one that they have had so far.
	if not _module.replays:
		_module.level = level
	return moves


func _add_replayed_mechanics(parent: Position, moves: Array) -> void:
	if _observer.names_mechanics:
		var uses := ReplayedUses.new(_observer, _levels, _nodes, self, parent)
		for move in moves:
			move[1].uses = uses.mechanics(move[0], move[1])


func _restart():
	if not _module.replays:
		return _levels.start()
	_nodes.free_unused([])
	var state = _levels.start()
	_nodes.free_unused([state])
	return state


func _by_copy(parent: Position, names: Array) -> Array:
	var moves := []
	_repeat_last_step(parent)
	var copies := _copies(parent.state, names.size())
	for name in names:
		var played := _play(parent, copies.pop_back(), name)
		if _observer.names_mechanics and played.size() > 0:
			played[0][1].uses = _observer.mechanics(parent.state, name, played[0][1].state)
		moves += played
	for move in [] if _module.has("copy") else moves:
		move[1].source = parent.state
	if _observer.own_key(parent.state) != parent.own_key:
		_fail_copy("shares a part with the original, so `step` changed both")
	return moves


## Makes a state a second time before it is copied, to learn any constant that its last input put
## into it.
func _repeat_last_step(position: Position) -> void:
	if typeof(position.source) != TYPE_NIL:
		var twin = _copies(position.source, 1)[0]
		position.source = null
		step(twin, _last_inputs[position.route])
		_stepper.learn_constants(position.state, twin)


func _by_checked_copy(parent: Position, only: Array) -> Array:
	# Only a handover names its inputs, and the process that first played them has sampled them.
	if only.size() > 0:
		return _by_copy(parent, _inputs(parent.state, only))
	_credit += CREDIT_PER_EXPANSION
	var copied := _by_copy(parent, _inputs(parent.state))
	if _observer.is_audit or _credit < 0:
		return copied
	_credit -= int(max(copied.size(), 1)) * (parent.depth + COST_OF_START)
	if _summary(copied) != _summary(_by_replay(parent)):
		_fail_copy("plays differently from the original")
	return copied


## Plays an input on a state that equals the parent's. Returns a list with the input's name and the
## next position, or an empty one if the input is illegal.
func _play(parent: Position, state, name: String) -> Array:
	var objects_before: float = Performance.get_monitor(Performance.OBJECT_COUNT)
	var result = step(state, name)
	var new_objects: float = Performance.get_monitor(Performance.OBJECT_COUNT) - objects_before
	if _is_false(result):
		_offer_sample(parent, name, parent.own_key, new_objects)
		_check_illegal_input(parent, state)
		return []
	_last_inputs.append(name)
	_earlier_routes.append(parent.route)
	var next := _observe(state, _last_inputs.size() - 1)
	next.depth = parent.depth + 1
	# What a game does after a win is no part of the level.
	if not next.won:
		_offer_sample(parent, name, next.own_key, new_objects)
	var is_unchanged := next.own_key == parent.own_key and typeof(result) != TYPE_NIL
	if is_unchanged and _stepper.looks_like_state(result, state):
		if _observer.own_key(result) != next.own_key:
			_observer.pipes.fail(Stepper.RETURNED_NEW_STATE, Stepper.USE_MOVES)
	return [[name, next]]


func _check_illegal_input(parent: Position, state) -> void:
	_illegal_inputs += 1
	if _illegal_inputs <= ILLEGAL_INPUT_CHECKS:
		# The rules may fail on a state that is in the middle of a move.
		_observer.pipes.set_stage({"kind": "trial"})
		var keys := _observer.tentative_key(state)
		_observer.pipes.set_stage(_levels.stage({}))
		if keys.size() > 0 and keys[0] != parent.own_key:
			_observer.pipes.warn(FALSE_AFTER_CHANGE)


func _observe(state, route: int) -> Position:
	var position := _observer.observe(state)
	position.route = route
	return position


## Returns a state's inputs. If `only` has any names, it leaves out the others.
func _inputs(state, only := []) -> Array:
	var all := _stepper.inputs(state)
	_check_stepper()
	if only.size() == 0:
		return all
	var names := []
	for name in all:
		if name in only:
			names.append(name)
	return names


func _copies(state, count: int) -> Array:
	_observer.stopwatch.start()
	var copies := _stepper.copies(state, count)
	_observer.stopwatch.stop("copy")
	_check_stepper()
	return copies


func _check_stepper() -> void:
	if _stepper.error != "":
		_observer.pipes.fail(_stepper.error, USE_REPLAY if _stepper.is_copy_error else "")


func _fail_second_start(state, second) -> void:
	var one = JsonForm.new(_observer.objects).of_state(state)
	var other = JsonForm.new(_observer.objects).of_state(second)
	var field := JsonForm.first_difference(one, other).trim_prefix(".")
	var cause := "`start` gave another position the second time"
	var cure := "define a `key` that leaves out any id, time or random decoration; "
	_observer.pipes.fail(
		cause + (", with another `%s`" % field if field else ""), cure + RESET_IN_START
	)


func _fail_copy(fault: String) -> void:
	var own_cure := "`copy` must copy all that `step` uses, and " if _module.has("copy") else ""
	_observer.pipes.fail("a copy of the state " + fault, own_cure + USE_REPLAY)


## Returns the inputs that lead to a position.
func _inputs_of(position: Position) -> Array:
	var names := []
	names.resize(position.depth)
	var route := position.route
	for index in range(position.depth - 1, -1, -1):
		names[index] = _last_inputs[route]
		route = _earlier_routes[route]
	return names


func _summary(moves: Array) -> Array:
	var lines := []
	for move in moves:
		lines.append(str(move[0], " ", move[1].won, " ", move[1].uses, " ", move[1].key))
	lines.sort()
	return lines


func _is_false(result) -> bool:
	return result is bool and not result
