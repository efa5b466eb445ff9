## Detects a move that only ends later, in a timer, a tween, an `await` or a deferred call.
##
## No time passes in a search, so it would miss what such a move does. A script cannot see pending
## work either. So before a reply is sent, a sample of its moves is played again with real frames
## before and after each, and must lead to the same keys.

const Pipes = preload("pipes.gd")
const StepPlayer = preload("step_player.gd")

const PLAY_AT_ONCE := (
	"`start` and `step` must finish their work before they return, so have them call the game's "
	+ "logic without its animation: no deferred call, timer, tween or await"
)
const FRAMES_PER_WAIT := 6
## The engine runs at a fixed 60 frames a second, so with this scale each frame takes a second.
const TIME_SCALE := 60

var _tree: SceneTree
var _pipes: Pipes
var _player: StepPlayer
var _samples: Array
## The state of the last sample, once its parent has been rebuilt.
var _state
## The method to call when the wait is over. The first wait lets the search's own timers run out.
var _next_stage := "_rebuild"
var _frames_left := 0


func _init(tree: SceneTree, pipes: Pipes, player: StepPlayer, samples: Array) -> void:
	_tree = tree
	_pipes = pipes
	_player = player
	_samples = samples
	_wait()


## Does one frame's work, and returns whether all the samples have passed.
func advance() -> bool:
	_frames_left -= 1
	if _frames_left > 0:
		return false
	_tree.paused = true
	Engine.time_scale = 0
	_pipes.set_stage({})
	call(_next_stage)
	if _samples.size() > 0:
		_wait()
	return _samples.size() == 0


func _wait() -> void:
	# The game's frames may need a window, and its old timers may refer to nodes that are gone.
	_pipes.set_stage({"kind": "trial"})
	_frames_left = FRAMES_PER_WAIT
	_tree.paused = false
	Engine.time_scale = TIME_SCALE


func _rebuild() -> void:
	_state = _player.begin_sample(_samples.back())
	_next_stage = "_step"


func _step() -> void:
	_player.step_sample(_samples.back(), _state)
	_next_stage = "_compare"


func _compare() -> void:
	var sample: Dictionary = _samples.pop_back()
	if not _player.end_sample(sample, _state):
		var cause: String = "the input `%s` plays differently when time passes" % sample.name
		_pipes.fail(cause, PLAY_AT_ONCE)
	if _samples.size() > 0:
		_rebuild()
