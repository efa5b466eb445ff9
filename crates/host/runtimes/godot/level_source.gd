## Gives the rules their level, as the game's own loader would: from JSON, from the typed form that
## ../node/level.mjs describes, or from the module's `levels`.
##
## For GDScript, a plain number in the typed form is an int. The further types are `int` for a large
## one, and `Vector2` and `Vector2i` with `items`.

const Compat = preload("addon/compat.gd")
const GuardedMap = preload("guarded_map.gd")
const JsonForm = preload("json_form.gd")
const Objects = preload("addon/own_rules/objects.gd")
const Pipes = preload("pipes.gd")
const RulesModule = preload("addon/own_rules/rules_module.gd")

const NAMED_FLOATS := {"Infinity": INF, "-Infinity": -INF, "NaN": NAN}
const STAND_INS := ["function", "unreadable"]
const GUARDED_HELP := (
	"if a Dictionary was expected: one that has a value which only the game can compute arrives as "
	+ "an object, so define `levels` to pass the game's own levels"
)

var _module: RulesModule
var _objects: Objects
var _pipes: Pipes
## What `levels` returned, and the same as JSON. Both are null until they are needed.
var _listed = null
var _listed_json = null
var _request: Dictionary
## The level of the request, of which each `start` gets a copy unless it is from `levels`.
var _level
## Whether that level has a GuardedMap, which `duplicate` does not copy.
var _is_guarded := false


func _init(module: RulesModule, objects: Objects, pipes: Pipes) -> void:
	_module = module
	_objects = objects
	_pipes = pipes


func as_json() -> Array:
	if _listed == null:
		_listed = _module.call_rule("levels", [])
		if not Compat.is_list(_listed):
			_pipes.fail("`levels` must return an Array, and returned " + RulesModule.quote(_listed))
		_listed_json = []
		for level in _listed:
			_listed_json.append(JsonForm.new(_objects).of_level(level))
	return _listed_json


## Returns the names at a path in each level that `as_json` has listed. They come from the level
## itself, because its JSON loses getters and shows a Callable as null.
func look_up(path: Array) -> Array:
	var found := []
	for level in _listed:
		found.append(_names_at(level, path))
	return found


## Selects the level of a `play` request.
func select(request: Dictionary) -> void:
	_request = request
	_is_guarded = false
	if not request.has("place"):
		_level = _build(request.typed) if request.has("typed") else request.level
		return
	var place := int(request.place)
	var own = _pipes.parse(_pipes.stringify(as_json()[place])) if place < as_json().size() else null
	if _pipes.stringify(own, true) != _pipes.stringify(request.level, true):
		_pipes.fail("`levels` answered differently the second time")
	_level = _listed[place]


## Calls `start`. A level from a file is new each time, since a game may play on the level itself.
func start():
	if _request.has("place"):
		_module.level = _level
	else:
		_module.level = _build(_request.typed) if _is_guarded else Compat.deep_copy(_level)
	return _module.call_rule("start", [_module.level])


## Adjusts what a script error means for the selected level. One that a GuardedMap may have caused
## says nothing about the level.
func stage(meaning: Dictionary) -> Dictionary:
	if _is_guarded:
		meaning["refused"] = false
		meaning["help"] = GUARDED_HELP
	return meaning


## Returns the strings at a path in a level, null if nothing is there, and otherwise true.
func _names_at(level, path: Array):
	var value = level
	for step in path:
		# Godot 3 reads a method as null, which would pass for a level that requires nothing.
		if _objects.is_live(value) and value.has_method(step):
			return true
		var has_members: bool = value is Dictionary or _objects.is_live(value)
		value = value.get(step) if has_members else null
	if typeof(value) == TYPE_NIL:
		return null
	if Compat.is_text(value):
		return str(value)
	var names := []
	for item in value if Compat.is_list(value) else [value]:
		if not Compat.is_text(item):
			return true
		names.append(str(item))
	return names


func _build(typed):
	if typed is float:
		return int(typed)
	if typed is Array:
		var items := []
		for item in typed:
			items.append(_build(item))
		return items
	if not typed is Dictionary:
		return typed
	if typed.has("entries"):
		return _build_map(typed.entries)
	if typed.has("items"):
		return _build_collection(typed.type, _build(typed.items))
	return _build_scalar(typed)


func _build_map(entries: Array):
	var members := {}
	var errors := {}
	for entry in entries:
		if entry[1] is Dictionary and entry[1].type in STAND_INS:
			errors[_build(entry[0])] = entry[1].error
		else:
			members[_build(entry[0])] = _build(entry[1])
	if errors.size() == 0:
		return members
	_is_guarded = true
	var guarded := GuardedMap.new()
	guarded.pargate_members = members
	guarded.pargate_errors = errors
	return guarded


func _build_collection(type: String, items: Array):
	if not type.begins_with("Vector2"):
		return items
	if type == "Vector2" or not _objects.is_godot_4:
		return Vector2(items[0], items[1])
	# A script that named this type would not parse in Godot 3.
	var expression := Expression.new()
	expression.parse("Vector2i(x, y)", ["x", "y"])
	return expression.execute(items)


func _build_scalar(typed: Dictionary):
	if typed.type in STAND_INS:
		# Nothing can detect a read of an item of an Array.
		_pipes.fail(typed.error)
	if typed.type == "int":
		return int(typed.text)
	if typed.type == "float":
		return NAMED_FLOATS[typed.text] if NAMED_FLOATS.has(typed.text) else float(typed.text)
	return typed.get("text")
