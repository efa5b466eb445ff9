## What Godot 3 and Godot 4 spell differently, or only one of them has.

const STRING_NAME_IN_GODOT_4 := 21


## The singleton that has `get_ticks_usec`.
static func clock() -> Object:
	return Engine.get_singleton("Time" if Engine.has_singleton("Time") else "OS")


## An Array, or any packed or pool array.
static func is_list(value) -> bool:
	return typeof(value) >= TYPE_ARRAY


## An Array or a Dictionary, which alone can hold values of any type.
static func is_container(value) -> bool:
	return value is Array or value is Dictionary


## A String or a StringName.
static func is_text(value) -> bool:
	return value is String or (typeof(value) == STRING_NAME_IN_GODOT_4 and not is_list(value))


## A Vector2 or a Vector2i.
static func is_point(value) -> bool:
	return typeof(value) >= TYPE_VECTOR2 and typeof(value) < TYPE_RECT2


## An Object, a Callable or a Signal, which stands for something that is not in it.
static func is_handle(value) -> bool:
	return typeof(value) >= TYPE_OBJECT and typeof(value) < TYPE_DICTIONARY


## An int, or a float as JSON gives for one.
static func is_whole(value) -> bool:
	return value is int or (value is float and abs(value) < 1e15 and value == floor(value))


## All the way down, except for objects.
static func deep_copy(value):
	if is_container(value):
		return value.duplicate(true)
	# Godot 4 shares its packed arrays, where Godot 3 copies its pool arrays.
	var is_shared: bool = is_list(value) and Engine.get_version_info().major > 3
	return value.duplicate() if is_shared else value
