## Lists the objects and containers that can be reached from a value, each once and nearest first.

const Compat = preload("../compat.gd")
const Identities = preload("identities.gd")
const Objects = preload("objects.gd")

## The indexes in a link, which says where a part was first found.
const PARENT := 0
const NAME := 1

## Each part. The first is an Array of the roots.
var values := []
## For each part, the keys or the variables' names. It is empty for a list.
var names := []
## For each part, the values in it.
var items := []
## For each part, the numbers of its `items` and then of its `names`, with -1 for each that is no
## part.
var numbers := []
## The number of the first part after the roots and the ends.
var first_inner: int

var _objects: Objects
var _links := [null]


## The `ends` are listed right after the roots, as if they were empty, so the walk stops at them.
func _init(objects: Objects, roots: Array, ends: Array = []) -> void:
	_objects = objects
	var identities := Identities.new(objects)
	_visit(roots.duplicate(), identities)
	for end in ends:
		values.append(end)
		names.append([])
		items.append([])
		_links.append([0, 0])
		identities.add(end)
	first_inner = values.size()
	var at := 0
	while at < values.size():
		var found := []
		for value in items[at] + names[at]:
			var number := -1
			if typeof(value) >= TYPE_OBJECT and identities.has_identity(value):
				number = identities.find(value)
				if number < 0:
					number = _visit(value, identities)
					_links.append([at, found.size()])
			found.append(number)
		numbers.append(found)
		at += 1
	identities.release()


## Returns the value that `numbers[part][item]` is about.
func item_of(part: int, item: int):
	var count: int = items[part].size()
	return items[part][item] if item < count else names[part][item - count]


## Says where an item of a part is, as in " at `boxes[0].x`". For a root, it says nothing.
func place_of(part: int, item: int) -> String:
	var path := ""
	while part > 0:
		var name = item if names[part].size() == 0 else names[part][item % names[part].size()]
		if Compat.is_text(name):
			path = "." + str(name) + path
		else:
			path = "[%s]" % ("..." if typeof(name) >= TYPE_OBJECT else str(name)) + path
		item = _links[part][NAME]
		part = _links[part][PARENT]
	return " at `%s`" % path.trim_prefix(".") if path != "" else ""


## Returns the set of the numbers of the inner parts that another list has too.
func shared_with(other: Object) -> Dictionary:
	var identities := Identities.new(_objects)
	for value in other.values:
		identities.add(value)
	var shared := {}
	for number in range(first_inner, values.size()):
		if identities.find(values[number]) >= 0:
			shared[number] = true
	identities.release()
	return shared


func _visit(value, identities: Identities) -> int:
	var contents = _objects.fields(value) if typeof(value) == TYPE_OBJECT else value
	values.append(value)
	names.append(contents.keys() if contents is Dictionary else [])
	if contents is Dictionary:
		items.append(contents.values())
	else:
		# The sum is an untyped copy. A packed array holds no parts, so its items are not listed.
		items.append([] + contents if contents is Array else [])
	return identities.add(value)
