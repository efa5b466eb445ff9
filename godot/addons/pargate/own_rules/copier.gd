## Copies a state deeply. A copy keeps script classes, typed arrays, cycles and shared parts.
##
## A constant is a part that two separately built states share, such as a tile type. A copy shares
## it too, since the game may compare it by identity. So it does a resource that is from a file.

const Compat = preload("../compat.gd")
const Objects = preload("objects.gd")
const Parts = preload("parts.gd")

## After `copy`, the part that could not be copied and where it is, or "" if the copy is complete.
var obstacle := ""

var _objects: Objects
var _constants := []
var _constant_functions := []
## The parts of the state that is being copied.
var _parts: Parts
## The copy of each of those parts, or null for an object that is still to be built.
var _copies := []


func _init(objects: Objects) -> void:
	_objects = objects


## Records as constants the parts that two states share. They must have been built separately.
func learn_constants(one, other) -> void:
	var parts := Parts.new(_objects, [one], _constants)
	var others := Parts.new(_objects, [other], _constants)
	var shared := parts.shared_with(others)
	# A game that has one object for its state resets that object in each `start`.
	if shared.has(parts.numbers[0][0]):
		return
	# A copy stops at a constant, so only the outermost ones are recorded.
	for part in parts.values.size():
		for number in [] if shared.has(part) else parts.numbers[part]:
			if shared.get(number, false):
				shared[number] = false
				_constants.append(parts.values[number])
	var functions := _functions_in(others)
	for function in _functions_in(parts):
		if function in functions and not function in _constant_functions:
			_constant_functions.append(function)


func copy(state):
	obstacle = ""
	_parts = Parts.new(_objects, [state], _constants)
	_copies = _parts.values.duplicate()
	var containers := []
	var objects := []
	_find_obstacle(0)
	for part in range(_parts.first_inner, _copies.size()):
		var value = _copies[part]
		if typeof(value) != TYPE_OBJECT:
			# The duplicate has the container's type, and already holds each item that is no part.
			_copies[part] = value.duplicate()
			containers.push_front(part)
		elif _objects.is_asset(value):
			continue
		else:
			_copies[part] = null
			objects.push_front(part)
		_find_obstacle(part)
	if obstacle != "":
		return state
	_complete(containers, objects)
	var copied = _copy_of(0, 0)
	_parts = null
	_copies = []
	return copied


## Builds the objects and fills the containers. Each list has the innermost parts first.
func _complete(containers: Array, objects: Array) -> void:
	var unset := []
	for part in objects:
		if not _parts.values[part] is WeakRef:
			unset += _build(part)
	for part in objects:
		if _parts.values[part] is WeakRef:
			_copies[part] = weakref(_copy_of(part, 0))
	var keyed_by_parts := []
	for part in containers:
		var count: int = _parts.names[part].size()
		if count > 0 and _parts.numbers[part].slice(count, 2 * count).max() >= 0:
			keyed_by_parts.append(part)
		else:
			_fill(part)
	# A key is hashed when it is inserted, so it must be complete by then.
	for part in keyed_by_parts:
		var count: int = _parts.names[part].size()
		_copies[part].clear()
		for item in count:
			_copies[part][_copy_of(part, count + item)] = _copy_of(part, item)
	for variable in unset:
		_set_variable(variable[0], variable[1])


## Builds an object, and returns the variables that must be set later, as they close a cycle.
func _build(part: int) -> Array:
	var fields := {}
	var unset := []
	for item in _parts.names[part].size():
		var name = _parts.names[part][item]
		fields[name] = _copy_of(part, item)
		var is_unbuilt: bool = _parts.numbers[part][item] >= 0 and typeof(fields[name]) == TYPE_NIL
		if is_unbuilt or name == Objects.META:
			unset.append([part, item])
	_copies[part] = _objects.engine.build(fields)
	return unset


func _set_variable(part: int, item: int) -> void:
	var name = _parts.names[part][item]
	var value = _copy_of(part, item)
	if name != Objects.META:
		_copies[part].set(name, value)
		return
	for key in value:
		_copies[part].set_meta(key, value[key])


func _fill(part: int) -> void:
	var names: Array = _parts.names[part]
	var numbers: Array = _parts.numbers[part]
	for item in _parts.items[part].size():
		if numbers[item] >= 0:
			_copies[part][names[item] if names.size() > 0 else item] = _copies[numbers[item]]


func _copy_of(part: int, item: int):
	var number: int = _parts.numbers[part][item]
	return _copies[number] if number >= 0 else _parts.item_of(part, item)


func _find_obstacle(part: int) -> void:
	var item := 0
	for value in _parts.items[part] + _parts.names[part]:
		var kind := ""
		if typeof(value) < TYPE_OBJECT or typeof(value) >= TYPE_DICTIONARY or obstacle != "":
			pass
		elif typeof(value) != TYPE_OBJECT:
			kind = "" if value in _constant_functions else _objects.kind_of(value)
		elif _parts.numbers[part][item] >= _parts.first_inner and not _objects.is_asset(value):
			kind = _objects.obstacle_to_building(value)
		if kind != "":
			obstacle = kind + _parts.place_of(part, item)
		item += 1


## Returns the Callables and Signals among the parts' items.
func _functions_in(parts: Parts) -> Array:
	var found := []
	for items in parts.items:
		for value in items:
			if Compat.is_reference(value) and typeof(value) != TYPE_OBJECT:
				found.append(value)
	return found
