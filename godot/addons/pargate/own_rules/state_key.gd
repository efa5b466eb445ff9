## The key of a state whose rules have no `key`: the whole state as text, without loss. A state that
## is no tree is written as a list of its parts, which refer to each other by their numbers.

const Compat = preload("../compat.gd")
const DefaultKey = preload("default_key.gd")
const ObjectReader = preload("objects.gd")
const StateParts = preload("parts.gd")

## After `of`, what the key could not show and where that is, or "" if the key is complete.
var omission := ""
## After `of`, whether the state could be written as a tree.
var is_tree := true

var _objects: ObjectReader


func _init(objects: ObjectReader) -> void:
	_objects = objects


func of(state) -> String:
	omission = ""
	var key := DefaultKey.of(state, _objects)
	is_tree = key != DefaultKey.NO_KEY
	return key if is_tree else as_list(state)


## Like `of`, but also shows a part that occurs twice. That matters where a move changes parts in
## place, since it then changes both occurrences.
func with_aliases(state) -> String:
	var key := of(state)
	if not is_tree:
		return key
	var parts := StateParts.new(_objects, [state])
	var references := 0
	for numbers in parts.numbers:
		references += numbers.size()
	return key if references < parts.values.size() else as_list(state)


func as_list(state) -> String:
	var key := ""
	var parts := StateParts.new(_objects, [state])
	for part in parts.values.size():
		key += _heading(parts.values[part])
		var items: Array = parts.items[part]
		var numbers: Dictionary = parts.numbers[part]
		for item in numbers:
			var value = items[item]
			if omission == "" and typeof(value) < TYPE_DICTIONARY and not _is_readable(value):
				omission = _objects.kind_of(value) + parts.place_of(part, item)
			items[item] = [numbers[item]]
		key += DefaultKey.of(items)
	return key


func _is_readable(value) -> bool:
	if typeof(value) == TYPE_OBJECT and not _objects.is_live(value):
		return true
	return _objects.is_transparent(value) or _objects.is_asset(value)


func _heading(part) -> String:
	if Compat.is_container(part):
		return "#d" if part is Dictionary else "#a"
	if typeof(part) != TYPE_OBJECT:
		return "#" + DefaultKey.of(part)
	var path: String = part.resource_path if _objects.is_asset(part) else ""
	# A key that holds a node is never complete, but an audit can still use the node's place.
	var place = part.get("transform") if part is Node else null
	return "#" + DefaultKey.of([part.get_class(), path, place])
