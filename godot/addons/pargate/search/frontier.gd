## The positions that a search has reached, and the order in which they wait to be expanded.
##
## Each arrival is a node, which is an index into the arrays below. A cheaper arrival at the same
## key replaces it and is expanded again, so a lower bound need not be consistent.

const Queue = preload("queue.gd")

## A Dictionary grows and is freed all at once, so one for all keys would stall a frame.
const SHARDS := 61
const NODES_PER_RELEASE := 64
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
var _keys := []
var _costs := []
var _parents := []
## Null for a node that has been expanded or replaced.
var _states := []


func _init() -> void:
	for _shard in SHARDS:
		_nodes_by_key.append({})


func is_empty() -> bool:
	return _queue.is_empty()


## Whether a move of this cost is the cheapest way yet to `next_key`.
func is_cheaper(next_key, move_cost: int) -> bool:
	var node: int = _nodes_by_key[hash(next_key) % SHARDS].get(next_key, NONE)
	return node == NONE or cost + move_cost < _costs[node]


## Records a move from the position being expanded, which `is_cheaper` has allowed.
func add(next_key, next_state, move_cost: int, next_bound: int) -> void:
	var shard: Dictionary = _nodes_by_key[hash(next_key) % SHARDS]
	if shard.has(next_key):
		_states[shard[next_key]] = null
	var node := _keys.size()
	shard[next_key] = node
	_keys.append(next_key)
	_costs.append(cost + move_cost)
	_parents.append(_current)
	_states.append(next_state)
	_queue.push(node, cost + move_cost + next_bound)


## Turns to the node of least cost plus bound. False if that had been replaced.
func advance() -> bool:
	var priority := _queue.least_priority()
	_current = _queue.pop()
	key = _keys[_current]
	state = _states[_current]
	cost = _costs[_current]
	bound = priority - cost
	_states[_current] = null
	return typeof(state) != TYPE_NIL


## The keys from the position being expanded back to the start, which is left out.
func trail() -> Array:
	var keys := []
	var node := _current
	while _parents[node] != NONE:
		keys.append(_keys[node])
		node = _parents[node]
	return keys


## Frees a little of the memory, which ends the search. False once none is left.
func release() -> bool:
	if _nodes_by_key.size() > 0:
		_nodes_by_key.pop_back()
	elif not _queue.is_empty():
		_queue.release()
	elif _keys.size() > 0:
		var kept := int(max(0, _keys.size() - NODES_PER_RELEASE))
		for column in [_keys, _costs, _parents, _states]:
			column.resize(kept)
	else:
		return false
	return true
