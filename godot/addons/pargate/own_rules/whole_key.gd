## The key of a state whose game gives none: all of it, with the entries of a Dictionary sorted.

const Compat = preload("../compat.gd")

## Anything deeper is taken to contain itself.
const MAX_DEPTH := 32
const NO_KEY := ""


## NO_KEY if the value holds an object or itself.
static func of(value, depth: int = 0) -> String:
	if value is int:
		return "i" + str(value)
	if Compat.is_handle(value) or depth > MAX_DEPTH:
		return NO_KEY
	if not Compat.is_container(value):
		# Unlike `str`, this rounds no float, and leaves no bracket or comma in a string.
		return "=" + Marshalls.variant_to_base64(value)
	var parts := []
	for item in value:
		var part := of([item, value[item]] if value is Dictionary else item, depth + 1)
		if part == NO_KEY:
			return NO_KEY
		parts.append(part)
	if value is Dictionary:
		parts.sort()
	var key := "{" if value is Dictionary else "["
	for part in parts:
		key += part + ","
	return key + ")"


static func holds_itself(value, depth: int = 0) -> bool:
	if not Compat.is_container(value):
		return false
	for item in value.values() if value is Dictionary else value:
		if depth > MAX_DEPTH or holds_itself(item, depth + 1):
			return true
	return false
