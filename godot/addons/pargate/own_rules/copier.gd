## Copies a state deeply. A copy keeps script classes, typed arrays, cycles and shared parts.
##
## A constant is a part that two separately built states share, such as a tile type. A copy shares
## it too, since the game may compare it by identity. It also shares a resource from a file.

const Compat = preload("../compat.gd")
const ObjectReader = preload("objects.gd")
const StateParts = preload("parts.gd")

## After `copies`, the part that could not be copied and where it is, or "" if there is none.
var obstacle := ""

var _objects: ObjectReader
var _constants: Array
var _constant_functions := []
## The parts of the state that is being copied.
var _parts: StateParts
## The numbers of its containers and of its objects, innermost first.
var _containers := []
var _script_objects := []
## The items of its containers that refer to parts, each as a container, a key and a part.
var _links := []
## The numbers of the containers that have a part as a key, innermost first.
var _keyed_by_parts := []
## The copy of each part, or null for an object that is still to be built.
var _copies := []


func _init(objects: ObjectReader, constants: Array) -> void:
	_objects = objects
	_constants = constants


## Records as constants the parts that two states share. They must have been built separately.
func learn_constants(one, other) -> void:
	var parts := StateParts.new(_objects, [one], _constants)
	var others := StateParts.new(_objects, [other], _constants)
	var shared := parts.shared_with(others)
	# A game that has one object for its state resets that object in each `start`.
	if shared.has(parts.numbers[0].get(0)):
		return
	# A copy stops at a constant, so only the outermost ones are recorded.
	for part in parts.values.size():
		for number in [] if shared.has(part) else parts.numbers[part].values():
			if shared.get(number, false):
				shared[number] = false
				_constants.append(parts.values[number])
	var functions := _functions_in(others)
	for function in _functions_in(parts):
		if function in functions and not function in _constant_functions:
			_constant_functions.append(function)


## Returns so many copies of a state. Most of the work is done once for all of them.
func copies(state, count: int) -> Array:
	obstacle = ""
	_parts = StateParts.new(_objects, [state], _constants)
	_containers = []
	_script_objects = []
	_links = []
	_keyed_by_parts = []
	var is_plain := _plan()
	var made := []
	for _index in count if obstacle == "" else 0:
		made.append(state.duplicate(true) if is_plain else _copy())
	_parts = null
	_copies = []
	return made


## Sorts the parts by how they are copied. Returns whether they form a tree of Arrays and
## Dictionaries, which the engine can copy by itself.
func _plan() -> bool:
	var is_plain: bool = _parts.numbers[0].get(0, -1) >= _parts.first_inner
	_find_obstacle(0)
	for part in range(_parts.values.size() - 1, _parts.first_inner - 1, -1):
		var value = _parts.values[part]
		is_plain = is_plain and (value is Array or value is Dictionary)
		if typeof(value) != TYPE_OBJECT:
			_containers.append(part)
		elif not _objects.is_asset(value):
			_script_objects.append(part)
		if _parts.numbers[part].size() > 0 and not _objects.is_asset(value):
			_find_obstacle(part)
			if typeof(value) != TYPE_OBJECT:
				is_plain = _plan_links(part) and is_plain
	return is_plain and _links.size() == _containers.size() - 1


## Records a container's references to parts. Returns false if a key or a constant is among those.
func _plan_links(part: int) -> bool:
	var names: Array = _parts.names[part]
	var numbers: Dictionary = _parts.numbers[part]
	if names.size() > 0 and numbers.keys()[-1] >= names.size():
		_keyed_by_parts.append(part)
		return false
	var is_plain := true
	for item in numbers:
		if numbers[item] >= _parts.first_inner:
			_links.append([part, names[item] if names.size() > 0 else item, numbers[item]])
		else:
			is_plain = false
	return is_plain


func _copy():
	_copies = _parts.values.duplicate()
	for part in _containers:
		# The duplicate has the container's type, and already holds each item that is no part.
		_copies[part] = _copies[part].duplicate()
	for part in _script_objects:
		_copies[part] = null
	var unset := []
	for part in _script_objects:
		if not _parts.values[part] is WeakRef:
			unset += _build(part)
	for part in _script_objects:
		if _parts.values[part] is WeakRef:
			_copies[part] = weakref(_copy_of(part, 0))
	for link in _links:
		_copies[link[0]][link[1]] = _copies[link[2]]
	# A key is hashed when it is inserted, so it must be complete by then.
	for part in _keyed_by_parts:
		var count: int = _parts.names[part].size()
		_copies[part].clear()
		for item in count:
			_copies[part][_copy_of(part, count + item)] = _copy_of(part, item)
	for variable in unset:
		_set_variable(variable[0], variable[1])
	return _copy_of(0, 0)


## Builds an object, and returns the variables that must be set later, as they close a cycle.
func _build(part: int) -> Array:
	var fields := {}
	var unset := []
	for item in _parts.names[part].size():
		var name = _parts.names[part][item]
		fields[name] = _copy_of(part, item)
		var is_unbuilt: bool = (
			_parts.numbers[part].get(item, -1) >= 0 and typeof(fields[name]) == TYPE_NIL
		)
		if is_unbuilt or name == ObjectReader.META:
			unset.append([part, item])
	_copies[part] = _objects.engine.build(fields)
	return unset


func _set_variable(part: int, item: int) -> void:
	var name = _parts.names[part][item]
	var value = _copy_of(part, item)
	if name != ObjectReader.META:
		_copies[part].set(name, value)
		return
	for key in value:
		_copies[part].set_meta(key, value[key])


func _copy_of(part: int, item: int):
	var number: int = _parts.numbers[part].get(item, -1)
	return _copies[number] if number >= 0 else _parts.items[part][item]


func _find_obstacle(part: int) -> void:
	for item in _parts.numbers[part]:
		var value = _parts.items[part][item]
		var kind := ""
		if typeof(value) == TYPE_OBJECT:
			if _parts.numbers[part][item] >= _parts.first_inner and not _objects.is_asset(value):
				kind = _objects.obstacle_to_building(value)
		elif typeof(value) < TYPE_DICTIONARY and not value in _constant_functions:
			kind = _objects.kind_of(value)
		if kind != "":
			obstacle = kind + _parts.place_of(part, item)


## Returns the Callables and Signals among the parts' items.
func _functions_in(parts: StateParts) -> Array:
	var found := []
	for part in parts.numbers.size():
		for item in parts.numbers[part]:
			var value = parts.items[part][item]
			if typeof(value) > TYPE_OBJECT and typeof(value) < TYPE_DICTIONARY:
				found.append(value)
	return found
