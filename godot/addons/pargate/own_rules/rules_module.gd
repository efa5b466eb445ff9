## Picks the rules out of the object that a game provides, and calls them.

const DefaultKey = preload("default_key.gd")

## The number of arguments that each method gets before the level.
const ARGUMENTS := {
	"start": 1,
	"moves": 1,
	"won": 1,
	"key": 1,
	"lower_bound": 1,
	"estimate": 1,
	"inputs": 1,
	"step": 2,
	"copy": 1,
	"uses": 3,
	"draw": 1,
	"levels": 0,
}
const COMMON_METHODS := ["start", "moves", "won", "key", "lower_bound"]
## Rules that have `moves` may use these names for their own helpers.
const STEP_METHODS := ["inputs", "step", "copy"]
const WANTED_PARAMETERS := {
	"start": "the level",
	"step": "the state and the input, and optionally the level",
	"levels": "no arguments",
}
## How much of a value a message quotes.
const MAX_QUOTED_LENGTH := 80

var rules
## The level that the methods get as their last argument.
var level
## Whether each state must be rebuilt from `start`, since it cannot be copied.
var replays := false
## Why the rules cannot be used at all, or "".
var setup_error := ""

## The number of arguments to pass to each method that the rules have.
var _counts := {}


## `further_methods` names the optional methods that the caller uses besides those of a search.
func _init(object, further_methods: Array) -> void:
	rules = object
	if typeof(rules) != TYPE_OBJECT or not is_instance_valid(rules) or rules is Script:
		setup_error = "the rules must be an object, such as `Rules.new()`"
		return
	var uses_step: bool = rules.has_method("start") and not rules.has_method("moves")
	var names: Array = COMMON_METHODS + further_methods + (STEP_METHODS if uses_step else [])
	for method in rules.get_method_list():
		if method.name in names:
			_add_method(method.name, method.args.size(), method.default_args.size())
	if uses_step and setup_error == "":
		setup_error = _check_step_rules()


static func quote(value) -> String:
	if DefaultKey.is_cyclic(value):
		return "a value that contains itself"
	return str(value).left(MAX_QUOTED_LENGTH)


func has(method: String) -> bool:
	return _counts.has(method)


func takes_level(method: String) -> bool:
	return _counts[method] > ARGUMENTS[method]


## Calls a method that the rules have. The level is added to `arguments` if the method takes it.
func call_rule(method: String, arguments: Array):
	arguments.append(level)
	arguments.resize(_counts[method])
	return rules.callv(method, arguments)


func _add_method(name: String, parameters: int, defaults: int) -> void:
	var least: int = 0 if name == "inputs" else ARGUMENTS[name]
	var most: int = ARGUMENTS[name] + (0 if name in ["start", "levels"] else 1)
	var fits := parameters >= least and parameters - defaults <= most
	# Most levels need neither of these, so the rules may have helpers with their names.
	if name in ["uses", "estimate"] and not fits:
		return
	_counts[name] = parameters if parameters < most else most
	if not fits:
		var wanted: String = WANTED_PARAMETERS.get(name, "the state, and optionally the level")
		setup_error = "`%s` must take %s" % [name, wanted]


func _check_step_rules() -> String:
	var has_inputs: bool = has("inputs") or typeof(rules.get("inputs")) != TYPE_NIL
	if has("step") and not has_inputs:
		return "the rules define `step` without `inputs`, the names of what a player can do"
	if has_inputs and not has("step"):
		return "the rules define `inputs` without `step(state, input)`, which plays one"
	var replay = true if rules.has_method("replay") else rules.get("replay")
	if rules.has_method("replay") or not typeof(replay) in [TYPE_NIL, TYPE_BOOL]:
		return "`replay` must be a variable or a constant that is true or false"
	replays = replay is bool and replay
	if replays and not has("key"):
		return "the rules set `replay` without `key`, which must describe the position"
	return ""
