## Takes the place of a Dictionary in a level if the gate cannot pass some of its values. Looking up
## one of those is an error, which a real Dictionary has no way to report.

const Pipes = preload("pipes.gd")

## The names are prefixed so that they hide none of the level's keys.
var pargate_members := {}
var pargate_errors := {}


func _get(key):
	if pargate_errors.has(key):
		var pipes := Pipes.new()
		pipes.fail(pargate_errors[key])
	return pargate_members.get(key)


func _set(key, value) -> bool:
	pargate_errors.erase(key)
	pargate_members[key] = value
	return true


func has(key) -> bool:
	return pargate_members.has(key) or pargate_errors.has(key)
