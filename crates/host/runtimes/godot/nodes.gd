## Frees the nodes that a game leaves behind under `replay`, where `start` runs for every move.
##
## A node is the host's to free if it is a child of the root or of the module, or is outside the
## tree, and if it was not there when the module was loaded. It is freed once neither the state nor
## the module or an autoload refers to it.

const Objects = preload("addon/own_rules/objects.gd")
const Parts = preload("addon/own_rules/parts.gd")

var _objects: Objects
var _root: Node
var _rules: Object
## The ids of the nodes that are never freed.
var _permanent := {}
## The nodes that may be freed, by id.
var _tracked := {}
## The module and the autoloads.
var _owners := []
## The ids of the nodes that are kept until `release`.
var _set_aside := {}


func _init(objects: Objects, root: Node, rules: Object) -> void:
	_objects = objects
	_root = root
	_rules = rules
	_owners = [rules] + root.get_children()
	for node in _top_children() + [root]:
		_permanent[node.get_instance_id()] = true


## Frees the nodes that are no longer in use. `states` holds the current state, if there is one.
func free_unused(states: Array) -> void:
	for node in _top_children():
		_track(node)
	if states.size() == 0 and _tracked.size() == 0:
		return
	var used := {}
	for part in Parts.new(_objects, states + (_owners if _tracked.size() > 0 else [_rules])).values:
		if typeof(part) == TYPE_OBJECT and part is Node:
			var top := _top_of(part)
			used[top.get_instance_id()] = true
			_track(top)
	for id in _tracked.keys():
		var node = _tracked[id]
		if not is_instance_valid(node) or _top_of(node) != node:
			_tracked.erase(id)
		elif not used.has(id) and not _set_aside.has(id):
			_tracked.erase(id)
			node.free()
		elif not used.has(id) and node.get_parent() != null:
			node.get_parent().remove_child(node)
	free_queued()


## Keeps a state's nodes until `release`. Where they would be freed, they only leave the tree, so
## that the next game does not find them.
func set_aside(state) -> void:
	for part in Parts.new(_objects, [state]).values:
		if typeof(part) == TYPE_OBJECT and part is Node:
			_set_aside[_top_of(part).get_instance_id()] = true


## Lets the next `free_unused` free the nodes that were set aside.
func release() -> void:
	_set_aside = {}


## Frees the nodes that the game has called `queue_free` on, as the end of a frame would.
func free_queued() -> void:
	var pending := [_root]
	for node in _tracked.values():
		if is_instance_valid(node) and node.get_parent() == null:
			pending.append(node)
	while pending.size() > 0:
		var node = pending.pop_back()
		if not is_instance_valid(node):
			continue
		if node.is_queued_for_deletion():
			node.free()
		elif node.get_child_count() > 0:
			pending += node.get_children()


func _top_children() -> Array:
	return [] + _root.get_children() + (_rules.call("get_children") if _rules is Node else [])


func _top_of(node: Node) -> Node:
	var top := node
	while top.get_parent() != null and top.get_parent() != _root and top.get_parent() != _rules:
		top = top.get_parent()
	return top


func _track(node: Node) -> void:
	if not _permanent.has(node.get_instance_id()):
		_tracked[node.get_instance_id()] = node
