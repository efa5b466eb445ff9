## Gives back the item of least priority, and among equals the newest.
##
## Few priorities differ, so the heap holds each once, and its items share a stack. A stack is
## a list of short Arrays, since a long one would stall a frame as it grows.

const CHUNK := 1024

var _heap := []
var _stacks := {}


func is_empty() -> bool:
	return _heap.size() == 0


func least_priority() -> int:
	return _heap[0]


func push(item: int, priority: int) -> void:
	if _stacks.has(priority):
		var stack: Array = _stacks[priority]
		if stack.back().size() == CHUNK:
			stack.append([])
		stack.back().append(item)
		return
	_stacks[priority] = [[item]]
	var place := _heap.size()
	_heap.append(priority)
	while place > 0 and _heap[(place - 1) >> 1] > priority:
		_heap[place] = _heap[(place - 1) >> 1]
		place = (place - 1) >> 1
	_heap[place] = priority


func pop() -> int:
	var stack: Array = _stacks[_heap[0]]
	var item: int = stack.back().pop_back()
	if stack.back().size() == 0:
		stack.pop_back()
	if stack.size() == 0:
		_drop_least()
	return item


## Frees one stack, and tells how many Arrays that was.
func release() -> int:
	var priority: int = _heap.pop_back()
	var chunks: int = _stacks[priority].size()
	_stacks.erase(priority)
	return chunks


func _drop_least() -> void:
	_stacks.erase(_heap[0])
	var last: int = _heap.pop_back()
	if is_empty():
		return
	var place := 0
	var child := 1
	while child < _heap.size():
		if child + 1 < _heap.size() and _heap[child + 1] < _heap[child]:
			child += 1
		if _heap[child] > last:
			break
		_heap[place] = _heap[child]
		place = child
		child = 2 * place + 1
	_heap[place] = last
