## Numbers objects and containers by their identity, for a walk over values that may share parts or
## contain themselves.
##
## GDScript cannot hash a container by identity. So `add` writes the number into the container, and
## `release` takes it out again. In between, read a container only before adding it.

const Compat = preload("../compat.gd")
const Objects = preload("objects.gd")

## Everything that was added, by its number.
var values := []

var _objects: Objects
var _numbers_by_id := {}
var _marked := []
## The values that cannot hold a mark, and their numbers.
var _unmarked := []
var _unmarked_numbers := []


func _init(objects: Objects) -> void:
	_objects = objects


## Whether two variables can refer to this one value. Godot 3 copies its pool arrays instead.
func has_identity(value) -> bool:
	if typeof(value) == TYPE_OBJECT:
		return is_instance_valid(value)
	return typeof(value) > TYPE_ARRAY and _objects.is_godot_4 or Compat.is_container(value)


## Returns the number of a value that has an identity, or -1 if it has not been added.
func find(value) -> int:
	if typeof(value) == TYPE_OBJECT:
		return _numbers_by_id.get(value.get_instance_id(), -1)
	if not _can_mark(value):
		var index: int = _objects.engine.find_same(_unmarked, value)
		return _unmarked_numbers[index] if index >= 0 else -1
	if value is Dictionary:
		return value.get(self, -1)
	var is_marked: bool = value.size() > 1 and typeof(value[-1]) == TYPE_OBJECT
	return value[-2] if is_marked and is_instance_valid(value[-1]) and value[-1] == self else -1


## Adds a value that `find` does not know, and returns its number.
func add(value) -> int:
	var number := values.size()
	values.append(value)
	if typeof(value) == TYPE_OBJECT:
		_numbers_by_id[value.get_instance_id()] = number
	elif not _can_mark(value):
		_unmarked.append(value)
		_unmarked_numbers.append(number)
	elif value is Dictionary:
		value[self] = number
		_marked.append(value)
	else:
		value.append(number)
		value.append(self)
		_marked.append(value)
	return number


## Restores the containers. `find` must not be called afterwards.
func release() -> void:
	for container in _marked:
		if container is Dictionary:
			container.erase(self)
		else:
			container.resize(container.size() - 2)
	_marked = []


func _can_mark(value) -> bool:
	if not Compat.is_container(value):
		return false
	return not _objects.engine.is_read_only(value) and not _objects.engine.is_typed(value)
