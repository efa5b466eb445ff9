## Numbers objects and containers by their identity, for a walk over values that may share parts or
## contain themselves.
##
## GDScript cannot hash a container by identity. So `number_of` writes the number into the
## container, and `release` takes it out again. In between, a container has those extra items.

const Compat = preload("../compat.gd")
const ObjectReader = preload("objects.gd")

## How many values have a number.
var count := 0

var _objects: ObjectReader
var _is_godot_4: bool
var _numbers_by_id := {}
var _marked := []
## The values that cannot hold a mark, and their numbers.
var _unmarked := []
var _unmarked_numbers := []


func _init(objects: ObjectReader) -> void:
	_objects = objects
	_is_godot_4 = objects.is_godot_4


## Whether two variables can refer to this one value. Godot 3 copies its pool arrays instead.
func has_identity(value) -> bool:
	if typeof(value) == TYPE_OBJECT:
		return is_instance_valid(value)
	return typeof(value) > TYPE_ARRAY and _objects.is_godot_4 or Compat.is_container(value)


## Returns the number of a value that has an identity. A new value gets the next number.
func number_of(value) -> int:
	var number := count
	if typeof(value) == TYPE_OBJECT:
		number = _numbers_by_id.get(value.get_instance_id(), count)
		_numbers_by_id[value.get_instance_id()] = number
	elif _is_godot_4 and not _can_mark(value):
		var index: int = _objects.engine.find_same(_unmarked, value)
		if index >= 0:
			return _unmarked_numbers[index]
		_unmarked.append(value)
		_unmarked_numbers.append(number)
	elif value is Dictionary:
		if value.has(self):
			return value[self]
		value[self] = number
		_marked.append(value)
	else:
		if value.size() > 0 and is_mark(value[-1]):
			return value[-2]
		value.append(number)
		value.append(self)
		_marked.append(value)
	if number == count:
		count += 1
	return number


## Whether a container's last key or item is its mark. In an Array, the number comes before that.
func is_mark(last) -> bool:
	return typeof(last) == TYPE_OBJECT and is_instance_valid(last) and last == self


## Restores the containers. `number_of` must not be called afterwards.
func release() -> void:
	for container in _marked:
		if container is Dictionary:
			container.erase(self)
		else:
			container.resize(container.size() - 2)
	_marked = []


func _can_mark(value) -> bool:
	if typeof(value) > TYPE_ARRAY or value.is_read_only():
		return false
	var may_be_typed: bool = typeof(value) == TYPE_ARRAY or _objects.types_dictionaries
	return not (may_be_typed and value.is_typed())
