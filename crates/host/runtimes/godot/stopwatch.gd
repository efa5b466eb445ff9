## Measures where the time of a request goes. The clock is fast beside GDScript, so it always runs.

const Compat = preload("addon/compat.gd")

const MICROSECONDS := 1e6

var _clock: Object = Compat.clock()
var _by_task := {"copy": 0.0, "key": 0.0, "heuristic": 0.0}
var _reset_at := 0
var _started := 0


func reset() -> void:
	_reset_at = _clock.get_ticks_usec()
	for task in _by_task:
		_by_task[task] = 0.0


func start() -> void:
	_started = _clock.get_ticks_usec()


func stop(task: String) -> void:
	_by_task[task] += _seconds_since(_started)


## Returns the seconds since the last `reset`, in all and for each task.
func seconds() -> Dictionary:
	var times := _by_task.duplicate()
	times["total"] = _seconds_since(_reset_at)
	return times


func _seconds_since(ticks: int) -> float:
	return (_clock.get_ticks_usec() - ticks) / MICROSECONDS
