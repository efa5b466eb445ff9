## Lists the inputs of rules that have `inputs` and `step`, copies their states, and plays an input.

const Compat = preload("../compat.gd")
const Copier = preload("copier.gd")
const Identities = preload("identities.gd")
const ObjectReader = preload("objects.gd")
const RulesModule = preload("rules_module.gd")

const RETURNED_NEW_STATE := "`step` must change its state, and returned a new one instead"
const USE_MOVES := "for a game that returns each next state, define `moves` in place of `step`"

## The first error, or "". Once it is set, the results of all methods are meaningless.
var error := ""
## Whether that error is about a state that cannot be copied.
var is_copy_error := false

var _module: RulesModule
var _objects: ObjectReader
var _copier: Copier


func _init(module: RulesModule, objects: ObjectReader) -> void:
	_module = module
	_objects = objects
	_copier = Copier.new(objects, [])


## Returns whether `step` can change the state in place, and fails if not.
func check_changeable(state) -> bool:
	var is_empty: bool = state is Dictionary and state.size() == 0
	if is_empty or not Identities.new(_objects).has_identity(state):
		var quoted := RulesModule.quote(state)
		_fail("`step` must change its state, and %s has nothing to change" % quoted, true)
	return error == ""


## Records what two separately built states share, so that copies share it too.
func learn_constants(one, other) -> void:
	_copier.learn_constants(one, other)


func inputs(state) -> Array:
	var listed = (
		_module.call_rule("inputs", [state]) if _module.has("inputs") else _module.rules.inputs
	)
	var names := []
	for name in listed if Compat.is_list(listed) else [null]:
		if not Compat.is_text(name):
			var wanted := "`inputs` must be a list of Strings, or a method that returns one"
			_fail("%s, not %s" % [wanted, RulesModule.quote(listed)], false)
			return []
		names.append(str(name))
	return names


## Returns so many copies of a state, or fewer if that fails.
func copies(state, count: int) -> Array:
	if not _module.has("copy"):
		var made := _copier.copies(state, count)
		if _copier.obstacle != "":
			_fail("a copy of the state cannot be made, since it holds " + _copier.obstacle, true)
		return made
	var own := []
	for _index in count:
		own.append(_module.call_rule("copy", [state]))
		if typeof(own[-1]) != typeof(state):
			_fail("`copy` must return a state, and returned " + RulesModule.quote(own[-1]), false)
			return []
	return own


## Plays an input on the state, and returns what `step` does.
func step(state, input: String):
	var result = _module.call_rule("step", [state, input])
	if _objects.is_live(result) and result.get_class() == "GDScriptFunctionState":
		_fail("`step` must play its input before it returns, so it cannot await or yield", false)
	return result


## Whether a result of `step` has the type and the fields of a state.
func looks_like_state(result, state) -> bool:
	if typeof(result) != typeof(state):
		return false
	if _objects.is_live(result) and _objects.is_live(state):
		return result.get_script() == state.get_script()
	if result is Dictionary:
		return result.size() == state.size() and result.has_all(state.keys())
	return Compat.is_list(result) and result.size() == state.size()


func _fail(message: String, is_about_copy: bool) -> void:
	if error == "":
		error = message
		is_copy_error = is_about_copy
