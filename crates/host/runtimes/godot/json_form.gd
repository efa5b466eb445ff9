## Converts a level or a state to what JSON can hold. An object becomes a Dictionary of its script's
## variables, and a vector one of its coordinates.

const Compat = preload("addon/compat.gd")
const Objects = preload("addon/own_rules/objects.gd")

## In a state, a longer list is described by its length alone.
const MAX_DESCRIBED_ITEMS := 256
const MAX_DESCRIBED_DEPTH := 8
const MAX_LEVEL_DEPTH := 32

var _objects: Objects
var _is_state := false
## The objects and containers around the one that is being converted.
var _ancestors := []
## The ids of a state's objects that have been described, each of which is described only once.
var _seen := {}


func _init(objects: Objects) -> void:
	_objects = objects


## Describes a state's fields, in which the gate looks for counters.
func of_state(state):
	_is_state = true
	return _of(state)


func of_level(level):
	return _of(level)


## Returns the path at which two descriptions first differ, such as `.score.steps`.
static func first_difference(one, other) -> String:
	if typeof(one) != typeof(other) or not Compat.is_container(one) or one.size() != other.size():
		return ""
	for name in one.keys() if one is Dictionary else range(one.size()):
		var counterpart = other.get(name) if other is Dictionary else other[name]
		if str(one[name]) != str(counterpart):
			var step := "." + str(name) if one is Dictionary else "[%d]" % name
			return step + first_difference(one[name], counterpart)
	return ""


func _of(value):
	if typeof(value) < TYPE_OBJECT:
		return _of_scalar(value)
	if Compat.is_reference(value) and not _objects.is_live(value) or _is_repeat(value):
		return null
	_ancestors.append(value)
	var converted = _of_contents(value)
	_ancestors.pop_back()
	return converted


func _of_scalar(value):
	if value is float:
		var is_number := not is_nan(value) and not is_inf(value)
		return int(value) if Compat.is_whole(value) else (value if is_number else null)
	if Compat.is_point(value):
		return {"x": _of_scalar(value.x), "y": _of_scalar(value.y)}
	return value if typeof(value) <= TYPE_STRING else str(value)


func _of_contents(value):
	var is_object := typeof(value) == TYPE_OBJECT
	var contents = _objects.fields(value) if is_object else value
	if _is_state and contents.size() > MAX_DESCRIBED_ITEMS:
		return contents.size()
	if not contents is Dictionary:
		var items := []
		for item in contents:
			items.append(_of(item))
		return items
	var members := {}
	for key in contents:
		# The text of an object has its id, which differs between processes.
		var name := str(members.size()) if Compat.is_reference(key) else str(key)
		var is_hidden := name.begins_with("@") or name.begins_with("_") and not _is_state
		if not is_object or not is_hidden:
			members[name] = _of(contents[key])
	return members


## Whether converting the value would go round a cycle, or too deep.
func _is_repeat(value) -> bool:
	if _ancestors.size() > (MAX_DESCRIBED_DEPTH if _is_state else MAX_LEVEL_DEPTH):
		return true
	if typeof(value) != TYPE_OBJECT:
		return _objects.engine.find_same(_ancestors, value) >= 0
	var was_seen: bool = _seen.has(value.get_instance_id())
	_seen[value.get_instance_id()] = true
	return was_seen
