## Calls `uses` for a game that plays in place, where a move destroys the state from before it.
## ../README.md describes how that state is made again, and when it is withheld.

const Copier = preload("addon/own_rules/copier.gd")
const LevelSource = preload("level_source.gd")
const Nodes = preload("nodes.gd")
const Observer = preload("observer.gd")
const Parts = preload("addon/own_rules/parts.gd")
const Position = preload("position.gd")
const StateKey = preload("addon/own_rules/state_key.gd")

const NO_EARLIER_STATE := (
	"`uses` reads the state from before the move, but the move may have changed or freed that "
	+ "state too"
)
const DEFINE_COPY := (
	"define `copy(state)`, which returns as plain data all that `uses` needs of that state; if "
	+ "`uses` does not read it, give its first parameter no type"
)

var _observer: Observer
var _levels: LevelSource
var _nodes: Nodes
## The StepPlayer, which preloads this script and so cannot be named here.
var _player: Object
var _parent: Position


func _init(
	observer: Observer, levels: LevelSource, nodes: Nodes, player: Object, parent: Position
) -> void:
	_observer = observer
	_levels = levels
	_nodes = nodes
	_player = player
	_parent = parent


## Returns the mechanics of the parent's move that has this name and leads to `next`.
func mechanics(name: String, next: Position) -> Array:
	var spare = _rebuild()
	var text := _text_of(spare)
	_nodes.set_aside(spare)
	var state = _rebuild()
	_step(state, name)
	# The nodes that were set aside may still answer a signal, and so change the move.
	var is_same_move := _observer.own_key(state) == next.own_key
	var is_intact := is_same_move and _is_intact(spare, text)
	var found: Array = _observer.mechanics(spare, name, state) if is_intact else []
	_nodes.release()
	return found if is_intact else _by_copy(name)


## Plays the input again after making a copy.
func _by_copy(name: String) -> Array:
	var module := _observer.module
	var unchanged: Array = [] if module.has("copy") else _unchanged_parts(name)
	var state = _rebuild()
	var copies := []
	if module.has("copy"):
		copies = [module.call_rule("copy", [state])]
	else:
		copies = Copier.new(_observer.objects, unchanged).copies(state, 1)
	var text: String = _text_of(copies[0]) if copies.size() > 0 else ""
	_step(state, name)
	if copies.size() > 0 and _is_intact(copies[0], text):
		return _observer.mechanics(copies[0], name, state)
	# Reading either value as a state is a script error. Only null fits a parameter with a class.
	var withheld = null
	if typeof(state) != TYPE_OBJECT:
		withheld = false
	_observer.pipes.set_stage({"error": NO_EARLIER_STATE, "help": DEFINE_COPY})
	var found := _observer.mechanics(withheld, name, state)
	_observer.pipes.set_stage(_levels.stage({}))
	return found


## Returns the parts of the parent's state that outlast a `start` and that the input leaves as they
## are. A copy shares those, since the game may compare them by identity.
func _unchanged_parts(name: String) -> Array:
	var earlier := Parts.new(_observer.objects, [_rebuild()])
	var state = _rebuild()
	var parts := Parts.new(_observer.objects, [state])
	var texts := {}
	for part in parts.shared_with(earlier):
		texts[part] = _text_of(parts.values[part])
	_step(state, name)
	var unchanged := []
	for part in texts:
		if _text_of(parts.values[part]) == texts[part]:
			unchanged.append(parts.values[part])
	return unchanged


## Whether a state from before a move, whose text was then `text`, still shows the parent.
func _is_intact(state, text: String) -> bool:
	if _text_of(state) != text:
		return false
	# The default key shows no more than the text does.
	if _is_plain_data(state) or not _observer.module.has("key"):
		return true
	# The key may fail on a node that is outside the tree.
	_observer.pipes.set_stage({"kind": "trial"})
	var keys := _observer.tentative_key(state)
	_observer.pipes.set_stage(_levels.stage({}))
	return _parent.own_key in keys


## Whether a state has no code, through which it could read a variable outside itself.
func _is_plain_data(state) -> bool:
	var parts := Parts.new(_observer.objects, [state])
	for part in parts.values.size():
		if typeof(parts.values[part]) == TYPE_OBJECT or -1 in parts.numbers[part].values():
			return false
	return true


## Returns a text of all that is visible in a value.
func _text_of(value) -> String:
	return StateKey.new(_observer.objects).as_list(value)


func _rebuild():
	return _player.call("rebuild", _parent)


func _step(state, name: String) -> void:
	_player.call("step", state, name)
