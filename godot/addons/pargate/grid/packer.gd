## Packs a fixed count of small numbers into a key: one int where they fit, else an Array of ints.
## Nothing is lost, so positions are told apart whole, and never by a hash.

const MAX_WORD := 0x7FFFFFFFFFFFFFFF

var _count: int
var _base: int
## For each word, the indexes of its numbers.
var _spans := [[]]


## Each number is from 0 up to, but not including, `limit`.
func _init(count: int, limit: int) -> void:
	_count = count
	# With an odd base, every number bears on the low bits.
	_base = limit | 1
	var room := MAX_WORD
	for index in count:
		if room < _base:
			_spans.append([])
			room = MAX_WORD
		_spans.back().append(index)
		room /= _base


## Numbers beyond the count are left out.
func pack(numbers: Array):
	if _spans.size() == 1:
		return _pack_word(numbers, _spans[0])
	var words := []
	for span in _spans:
		words.append(_pack_word(numbers, span))
	return words


func unpack(key) -> Array:
	var numbers := []
	if key is int:
		_unpack_word(key, _count, numbers)
	else:
		for place in _spans.size():
			_unpack_word(key[place], _spans[place].size(), numbers)
	return numbers


## Godot 3 hashes only the low half of an int, so the high half is mixed in. That undoes itself.
func _pack_word(numbers: Array, span: Array) -> int:
	var word := 0
	var weight := 1
	for index in span:
		word += weight * numbers[index]
		weight *= _base
	return word ^ (word >> 32)


func _unpack_word(mixed: int, count: int, numbers: Array) -> void:
	var word := mixed ^ (mixed >> 32)
	for _index in count:
		numbers.append(word % _base)
		word /= _base
