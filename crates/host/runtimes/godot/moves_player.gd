## Plays a level by a module that defines `moves`.

const Compat = preload("addon/compat.gd")
const Copier = preload("addon/own_rules/copier.gd")
const LevelSource = preload("level_source.gd")
const Observer = preload("observer.gd")
const Parts = preload("addon/own_rules/parts.gd")
const Position = preload("position.gd")
const Reply = preload("reply.gd")
const RulesModule = preload("addon/own_rules/rules_module.gd")

const STATE_CHANGED := (
	"a state was changed after it was made: `moves` must copy all that it changes, and `key` must "
	+ "leave out any cache"
)
const USE_STEP := "if the game changes its state in place, replace `moves` by `inputs` and `step`"
## A level's first so many expansions are probed, and after that one in so many.
const PROBES := 16

var _observer: Observer
var _module: RulesModule
var _levels: LevelSource
var _probes: bool
var _expansions := 0


## `probes` says whether to check that `moves` does not change a state and then undo the change.
func _init(observer: Observer, levels: LevelSource, probes: bool) -> void:
	_observer = observer
	_module = observer.module
	_levels = levels
	_probes = probes


func first(state) -> Position:
	return _observer.observe(state)


## Adds a position's moves to the reply, and returns how many were omitted as repeats. `only` has
## the names of the moves that the gate needs, or is empty if it needs them all.
func expand(parent: Position, reply: Reply, paid: int, only: Array) -> int:
	if _observer.is_exact:
		_observer.key(parent.state, parent.own_key)
	var omitted := 0
	var loops := 0
	var moves := _list_moves(parent.state)
	for move in moves:
		var cost := _checked_cost(move)
		if only.size() > 0 and not str(move[0]) in only:
			continue
		var own_key := _observer.own_key(move[1])
		var key := _observer.key(move[1], own_key)
		# A move back to the same key is always sent, since it may show that the key omits something.
		var is_loop := key == parent.key and not _observer.is_audit
		loops += int(is_loop)
		if is_loop or reply.is_wanted(key, paid, cost):
			var next := _observer.position(move[1], own_key, key)
			if _observer.names_mechanics:
				next.uses = _observer.mechanics(parent.state, move[0], next.state)
			reply.add(move[0], next, cost)
		else:
			omitted += 1
	_check_unchanged(parent)
	_expansions += 1
	if _probes and _expansions == 1 and loops > 0 and loops == moves.size():
		_check_not_shared(parent.state, moves)
	if _probes and (_expansions <= PROBES or _expansions % PROBES == 0):
		_probe(parent.state)
	return omitted


## Plays the move with this name and adds it to the reply. Returns false if it is illegal.
func follow(parent: Position, name: String, reply: Reply) -> bool:
	var is_found := false
	for move in _list_moves(parent.state):
		var cost := _checked_cost(move)
		if not is_found and move[0] == name:
			is_found = true
			var next := _observer.observe(move[1])
			if _observer.names_mechanics:
				next.uses = _observer.mechanics(parent.state, name, next.state)
			reply.add(name, next, cost)
	_check_unchanged(parent)
	return is_found


func check_route(_reply: Reply) -> void:
	pass


func _list_moves(state) -> Array:
	var moves = _module.call_rule("moves", [state])
	if not moves is Array:
		_observer.fail_type("moves", "an Array of [name, next]", moves)
	return moves


## Checks a move's shape, and returns its cost.
func _checked_cost(move) -> int:
	var is_sized: bool = move is Array and move.size() in [2, 3]
	if not is_sized or not Compat.is_text(move[0]) or typeof(move[1]) == TYPE_NIL:
		var shape := "[name, next] or [name, next, cost] with a String as its name"
		_observer.pipes.fail("a move must be %s, not %s" % [shape, RulesModule.quote(move)])
	if move.size() == 2:
		return 1
	if not Compat.is_whole(move[2]) or move[2] < 0 or move[2] > Observer.MAX_COST:
		var rule := "a cost must be a whole number from 0 to " + str(Observer.MAX_COST)
		_observer.pipes.fail("%s, and `%s` costs %s" % [rule, move[0], RulesModule.quote(move[2])])
	return int(move[2])


func _check_unchanged(position: Position) -> void:
	if not _observer.is_audit and _observer.own_key(position.state) != position.own_key:
		_observer.pipes.fail(STATE_CHANGED, USE_STEP)


## Fails if moves that all keep the key give the state itself, as when each was made and undone.
func _check_not_shared(state, moves: Array) -> void:
	var roots := [state]
	for move in moves:
		roots.append(move[1])
	# The state is part 1, as part 0 is the list of roots.
	var numbers: Array = Parts.new(_observer.objects, roots).numbers[0].values()
	if numbers.count(1) == roots.size():
		_observer.pipes.fail(STATE_CHANGED, USE_STEP)


## Detects `moves` making a move in place and then undoing it. That leaves the state as it was, but
## also undoes every next state that shares the changed part. The probe makes the shared containers
## of a copy read-only, which only Godot 4 can, and lists the moves again.
func _probe(state) -> void:
	var objects := _observer.objects
	if not objects.is_godot_4 or typeof(state) < TYPE_OBJECT:
		return
	# The copy shares the state's inner objects, any of which the game may compare by identity.
	var original := Parts.new(objects, [state])
	var inner_objects := []
	for part in range(original.first_inner + 1, original.values.size()):
		if typeof(original.values[part]) == TYPE_OBJECT:
			inner_objects.append(original.values[part])
	var copy = Copier.new(objects, inner_objects).copies(state, 1).pop_back()
	if typeof(copy) == TYPE_NIL:
		return
	var parts := Parts.new(objects, [copy])
	var constants := parts.shared_with(original)
	var has_shared_part := false
	for part in parts.shared_with(Parts.new(objects, _list_moves(copy))):
		if not constants.has(part) and Compat.is_container(parts.values[part]):
			parts.values[part].make_read_only()
			has_shared_part = true
	if has_shared_part:
		_observer.pipes.set_stage({"error": STATE_CHANGED, "help": USE_STEP})
		_list_moves(copy)
		_observer.pipes.set_stage(_levels.stage({}))
