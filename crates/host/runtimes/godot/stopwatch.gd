## Measures where the time of a request goes. The clock is fast beside GDScript, so it always runs.

const Compat = preload("addon/compat.gd")

const MICROSECONDS := 1e6

## The time of each task since the last `reset`.
var seconds := {"copy": 0.0, "key": 0.0, "heuristic": 0.0}

var _clock: Object = Compat.clock()
var _started := 0


func reset() -> void:
	for task in seconds:
		seconds[task] = 0.0


func start() -> void:
	_started = _clock.get_ticks_usec()


func stop(task: String) -> void:
	seconds[task] += (_clock.get_ticks_usec() - _started) / MICROSECONDS
