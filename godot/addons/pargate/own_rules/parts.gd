## Lists the objects and containers that can be reached from a value, each once and nearest first.

const Compat = preload("../compat.gd")
const Identities = preload("identities.gd")
const ObjectReader = preload("objects.gd")

## The indexes in a link, which says where a part was first found.
const PARENT := 0
const ITEM := 1

## Each part. The first is an Array of the roots.
var values := []
## For each part, its keys or the names of its variables. It is empty for a list.
var names := []
## For each part, its items: the values in it, and then its `names`.
var items := []
## For each part, a Dictionary from the index of each item that refers to something to the number of
## that part. The number is -1 for a function or a freed object.
var numbers := []
## The number of the first part after the roots and the ends.
var first_inner: int

var _objects: ObjectReader
var _links := []


## The `ends` are listed right after the roots, as if they were empty, so the walk stops at them.
func _init(objects: ObjectReader, roots: Array, ends: Array = []) -> void:
	_objects = objects
	var identities := Identities.new(objects)
	values = [roots.duplicate()] + ends
	first_inner = values.size()
	for value in values:
		identities.number_of(value)
		_links.append([0, 0])
	var part := 0
	while part < values.size():
		_read(roots if part == 0 else (values[part] if part >= first_inner else []), identities)
		var found := {}
		var item := 0
		for value in items[part]:
			if typeof(value) >= TYPE_OBJECT and (typeof(value) <= TYPE_ARRAY or objects.is_godot_4):
				var has_identity: bool = typeof(value) >= TYPE_DICTIONARY or objects.is_live(value)
				found[item] = identities.number_of(value) if has_identity else -1
				if found[item] == values.size():
					values.append(value)
					_links.append([part, item])
			item += 1
		numbers.append(found)
		part += 1
	identities.release()


## Says where an item of a part is, as in " at `boxes[0].x`". For a root, it says nothing.
func place_of(part: int, item: int) -> String:
	var path := ""
	while part > 0:
		var name = item if names[part].size() == 0 else names[part][item % names[part].size()]
		if Compat.is_text(name):
			path = "." + str(name) + path
		else:
			path = "[%s]" % ("..." if typeof(name) >= TYPE_OBJECT else str(name)) + path
		item = _links[part][ITEM]
		part = _links[part][PARENT]
	return " at `%s`" % path.trim_prefix(".") if path != "" else ""


## Returns the set of the numbers of the inner parts that another list has too.
func shared_with(other: Object) -> Dictionary:
	var identities := Identities.new(_objects)
	for value in other.values:
		identities.number_of(value)
	var known := identities.count
	var shared := {}
	for number in range(first_inner, values.size()):
		if identities.number_of(values[number]) < known:
			shared[number] = true
	identities.release()
	return shared


## Lists the names and the items of the next part, without its mark.
func _read(value, identities: Identities) -> void:
	var contents = _objects.fields(value) if typeof(value) == TYPE_OBJECT else value
	if contents is Dictionary:
		var keys: Array = contents.keys()
		var entries: Array = contents.values()
		if keys.size() > 0 and identities.is_mark(keys[-1]):
			keys.pop_back()
			entries.pop_back()
		names.append(keys)
		items.append(entries + keys)
		return
	# The sum is an untyped copy. A packed array holds no parts, so its items are not listed.
	var listed: Array = [] + contents if contents is Array else []
	if listed.size() > 0 and identities.is_mark(listed[-1]):
		listed.resize(listed.size() - 2)
	names.append([])
	items.append(listed)
