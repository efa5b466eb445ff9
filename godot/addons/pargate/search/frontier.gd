## The positions that a search has reached, and the order in which they wait to be expanded.
##
## Each arrival is a node. A cheaper arrival at the same key replaces it and is expanded again, so
## a lower bound need not be consistent.
##
## An Array or a Dictionary grows and is freed all at once, which for a large one stalls a frame.
## So the nodes are kept in pages, and their keys in shards.

## A node's fields stand in a row on its page, and it is known by the address of the first.
## STATE is null once it has been expanded or replaced.
enum { KEY, COST, PARENT, STATE, FIELDS }

const Queue = preload("queue.gd")

const PAGE_BITS := 9
const PLACE_MASK := (1 << PAGE_BITS) - 1
const SHARDS := 61
const NONE := -1

## The key of the position being expanded.
var key
## Its state.
var state
## The cost of reaching it.
var cost := 0
## Its lower bound.
var bound := 0

var _current := NONE
var _queue := Queue.new()
var _nodes_by_key := []
var _pages := []
var _next_node := 0


func _init() -> void:
	for _shard in SHARDS:
		_nodes_by_key.append({})


func is_empty() -> bool:
	return _queue.is_empty()


## Whether a move of this cost is the cheapest way yet to `next_key`.
func is_cheaper(next_key, move_cost: int) -> bool:
	var node: int = _nodes_by_key[hash(next_key) % SHARDS].get(next_key, NONE)
	return node == NONE or cost + move_cost < _pages[node >> PAGE_BITS][(node & PLACE_MASK) + COST]


## Records a move from the position being expanded, which `is_cheaper` has allowed.
func add(next_key, next_state, move_cost: int, next_bound: int) -> void:
	var shard: Dictionary = _nodes_by_key[hash(next_key) % SHARDS]
	if shard.has(next_key):
		_close(shard[next_key])
	if (_next_node & PLACE_MASK) == 0:
		_pages.append([])
	var page: Array = _pages.back()
	page.append(next_key)
	page.append(cost + move_cost)
	page.append(_current)
	page.append(next_state)
	shard[next_key] = _next_node
	_queue.push(_next_node, cost + move_cost + next_bound)
	_next_node += FIELDS


## Turns to the node of least cost plus bound. False if that had been replaced.
func advance() -> bool:
	var priority := _queue.least_priority()
	_current = _queue.pop()
	key = _field(_current, KEY)
	state = _field(_current, STATE)
	cost = _field(_current, COST)
	bound = priority - cost
	_close(_current)
	return typeof(state) != TYPE_NIL


## Turns `key` to that of the position before, which ends the search. False at the start.
func retreat() -> bool:
	if _field(_current, PARENT) == NONE:
		return false
	_current = _field(_current, PARENT)
	key = _field(_current, KEY)
	return true


## Frees a little of the memory, which ends the search. False once none is left.
func release() -> bool:
	var freed := 0
	while freed <= PLACE_MASK:
		if _nodes_by_key.size() > 0:
			freed += _nodes_by_key.pop_back().size()
		elif not _queue.is_empty():
			freed += _queue.release()
		elif _pages.size() > 0:
			freed += _pages.pop_back().size()
		else:
			return false
	return true


func _field(node: int, field: int):
	return _pages[node >> PAGE_BITS][(node & PLACE_MASK) + field]


func _close(node: int) -> void:
	_pages[node >> PAGE_BITS][(node & PLACE_MASK) + STATE] = null
