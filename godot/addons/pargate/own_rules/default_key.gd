## Writes a state that is a tree as text, with the entries of each Dictionary sorted. state_key.gd
## handles all other states.

const Compat = preload("../compat.gd")

## A value that is nested deeper than this is assumed to contain itself.
const MAX_DEPTH := 32
## An object counts as this many levels, since objects often form cycles, which should show early.
const OBJECT_DEPTH := 6
const NO_KEY := ""


## Returns the value's key, or NO_KEY if the value contains itself or an object that cannot be
## read. Without `objects`, which is an objects.gd, none can.
# gdlint: ignore=max-returns
static func of(value, objects: Object = null, depth: int = 0) -> String:
	if value is int:
		return "i" + str(value)
	if typeof(value) < TYPE_OBJECT or typeof(value) > TYPE_ARRAY:
		return _of_plain(value)
	if depth > MAX_DEPTH:
		return NO_KEY
	if not Compat.is_container(value):
		var is_readable: bool = objects != null and objects.is_transparent(value)
		var fields := (
			of(objects.fields(value), objects, depth + OBJECT_DEPTH) if is_readable else NO_KEY
		)
		return NO_KEY if fields == NO_KEY else "o" + fields
	if value is Array and _has_only_ints_and_bools(value):
		return str(value)
	var parts := []
	for item in value:
		var part := of(item, objects, depth + 1)
		if value is Dictionary and part != NO_KEY:
			var entry := of(value[item], objects, depth + 1)
			part = NO_KEY if entry == NO_KEY else part + ":" + entry
		if part == NO_KEY:
			return NO_KEY
		parts.append(part)
	if value is Dictionary:
		parts.sort()
	var key := "{" if value is Dictionary else "["
	for part in parts:
		key += part + ","
	return key + ")"


static func is_cyclic(value, depth: int = 0) -> bool:
	if not Compat.is_container(value):
		return false
	for item in value.values() if value is Dictionary else value:
		if depth > MAX_DEPTH or is_cyclic(item, depth + 1):
			return true
	return false


## The engine writes such an Array without loss, and many times as fast as a script can.
static func _has_only_ints_and_bools(items: Array) -> bool:
	for item in items:
		if not (item is int or item is bool):
			return false
	return true


static func _of_plain(value) -> String:
	if Compat.is_text(value) or value is NodePath:
		# The length keeps a string's brackets and commas from being confused with the key's own.
		var text := str(value)
		return ("p" if value is NodePath else "s") + str(text.length()) + " " + text
	# Unlike `str`, this does not round floats.
	return "=" + Marshalls.variant_to_base64(value)
