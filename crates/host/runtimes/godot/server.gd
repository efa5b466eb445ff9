## Answers the gate's requests.

const LevelSource = preload("level_source.gd")
const MovesPlayer = preload("moves_player.gd")
const Nodes = preload("nodes.gd")
const Objects = preload("addon/own_rules/objects.gd")
const Observer = preload("observer.gd")
const Pipes = preload("pipes.gd")
const Reply = preload("reply.gd")
const RulesModule = preload("addon/own_rules/rules_module.gd")
const StepPlayer = preload("step_player.gd")
const TimeCheck = preload("time_check.gd")

## The name of each method in the protocol.
const EXPORTS := {
	"start": "start",
	"moves": "moves",
	"won": "won",
	"key": "key",
	"lower_bound": "lowerBound",
	"estimate": "estimate",
	"uses": "uses",
	"draw": "draw",
	"levels": "levels",
	"step": "step",
	"copy": "copy",
}
## The limit on the keys that are remembered as sent. Forgetting them only means that some moves are
## sent again.
const MAX_SENT_KEYS := 500000

var _tree: SceneTree
var _pipes: Pipes
var _objects := Objects.new()
var _module: RulesModule
var _levels: LevelSource
var _nodes: Nodes

var _observer: Observer
## The MovesPlayer or the StepPlayer of the last `play` request.
var _player = null
var _reply: Reply
## The positions that the gate has asked to keep, by slot.
var _kept := {}
var _time_check: TimeCheck = null
var _unsent_reply: Dictionary


func _init(rules: Object, tree: SceneTree, pipes: Pipes) -> void:
	_tree = tree
	_pipes = pipes
	_module = RulesModule.new(rules, ["estimate", "uses", "draw", "levels"])
	if _module.setup_error != "":
		pipes.fail(_module.setup_error)
	_levels = LevelSource.new(_module, _objects, pipes)
	_nodes = Nodes.new(_objects, tree.root, rules)


func exports() -> Array:
	var names := ["moves"] if _module.has("step") else []
	for method in EXPORTS:
		if _module.has(method):
			names.append(EXPORTS[method])
	return names + ["replay"] if _module.replays else names


## Does one frame's work, which is a request or a part of the check before its reply.
func advance() -> void:
	if _time_check == null:
		_answer(_pipes.receive())
	elif _time_check.advance():
		_time_check = null
	if _time_check == null:
		_pipes.send(_unsent_reply)


func _answer(request: Dictionary) -> void:
	if request.op == "expand":
		_unsent_reply = _expand(request)
	elif request.op == "play":
		_unsent_reply = _play(request)
	else:
		_unsent_reply = {"levels": _levels.as_json()}
		if request.has("lookup"):
			_unsent_reply["looked_up"] = _levels.look_up(request.lookup)
	var samples: Array = _player.take_samples() if _player is StepPlayer else []
	if samples.size() > 0:
		_time_check = TimeCheck.new(_tree, _pipes, _player, samples)


func _play(request: Dictionary) -> Dictionary:
	_kept = {}
	_reply = Reply.new({})
	_observer = Observer.new(_module, _objects, _pipes, request)
	_pipes.set_stage({"at": 0})
	_levels.select(request)
	if _module.has("step"):
		_player = StepPlayer.new(_observer, _levels, _nodes)
	else:
		# An audit or a replay needs no probes, because the main search has made them.
		_player = MovesPlayer.new(_observer, _levels, request.key and request.moves.size() == 0)
	if _module.replays:
		_nodes.free_unused([])

	_pipes.set_stage(_levels.stage({"refused": true}))
	var state = _levels.start()
	_pipes.set_stage(_levels.stage({"at": 0}))
	# Under `replay`, the game may keep its whole state to itself.
	if typeof(state) == TYPE_NIL and not _module.replays:
		_pipes.fail("`start` must return the first state, and returned null")
	_reply.add("", _player.first(state), 1)
	for name in request.moves:
		if not _player.follow(_reply.positions.back(), name, _reply):
			break
		_pipes.set_stage(_levels.stage({"at": _reply.positions.size() - 1}))
	_player.check_route(_reply)
	_pipes.set_stage(_levels.stage({}))
	var columns := _reply.columns(_observer)
	_observer.draws = false
	_observer.describes = false
	return columns


func _expand(request: Dictionary) -> Dictionary:
	for entry in request.keep:
		_kept[int(entry[1])] = _reply.positions[int(entry[0])]
	_reply = Reply.new(_reply.sent_costs if _reply.sent_costs.size() <= MAX_SENT_KEYS else {})
	_observer.is_exact = request.get("compare", false)
	_observer.stopwatch.reset()
	var counts := []
	var omitted := []
	# An error here has no `at`, so the gate tries again with one slot in each request.
	for index in request.slots.size():
		var first := _reply.positions.size()
		var paid: int = Reply.WANTS_ALL if request.paid[index] == null else int(request.paid[index])
		var only: Array = request.only[index] if request.has("only") else []
		omitted.append(_player.expand(_kept[int(request.slots[index])], _reply, paid, only))
		counts.append(_reply.positions.size() - first)
	var columns := _reply.columns(_observer)
	columns["counts"] = counts
	columns["omitted"] = omitted
	columns["exact"] = _observer.is_exact
	if request.get("timed", false):
		columns["seconds"] = _observer.stopwatch.seconds()
	return columns
