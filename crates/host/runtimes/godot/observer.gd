## Asks the rules about a state, and checks their answers.

const Compat = preload("addon/compat.gd")
const JsonForm = preload("json_form.gd")
const Objects = preload("addon/own_rules/objects.gd")
const Pipes = preload("pipes.gd")
const Position = preload("position.gd")
const RulesModule = preload("addon/own_rules/rules_module.gd")
const StateKey = preload("addon/own_rules/state_key.gd")
const Stopwatch = preload("stopwatch.gd")

const MAX_COST := 0xFFFFFFFF
## JSON has no infinity, so an estimate is kept below this.
const MAX_ESTIMATE := 1e30
## An audit only looks for a cheaper win, and proves nothing by finding none. So an audit key that
## is longer than this may be replaced by its hash.
const MAX_AUDIT_KEY_LENGTH := 100
const DEFINE_KEY := (
	"define `key(state)`, which returns a String with everything that affects play; if that part "
	+ "changes in play and the module has `step`, set `replay` to true too"
)

var module: RulesModule
var objects: Objects
var pipes: Pipes
var is_audit: bool
var uses_bound: bool
var uses_estimate: bool
var names_mechanics: bool
var draws: bool
var describes: bool
## Whether the gate asks for the comparison, and states that share a key have so far shared an audit
## key too.
var is_exact := false
var stopwatch := Stopwatch.new()

var _state_key: StateKey
## Once one state has not been a tree, no time is spent on trying to write another as one.
var _audit_key: StateKey
## The audit key for each key, while the two are compared.
var _audit_keys := {}


func _init(rules: RulesModule, reader: Objects, gate: Pipes, request: Dictionary) -> void:
	module = rules
	objects = reader
	pipes = gate
	is_audit = not request.key
	uses_bound = request.bound and module.has("lower_bound")
	uses_estimate = request.get("estimate", false)
	names_mechanics = request.get("uses", false)
	draws = request.draw
	describes = request.get("describe", false)
	_state_key = StateKey.new(objects)
	_audit_key = StateKey.new(objects)


## Returns the rules' key, or else the default key.
func own_key(state) -> String:
	stopwatch.start()
	var own := _rules_key(state) if module.has("key") else _default_key(state)
	stopwatch.stop("key")
	return own


## Returns the key to send.
func key(state, own: String) -> String:
	if not is_exact and not is_audit:
		return own
	var audit_key := _audit_key.of(state) if _audit_key.is_tree else _audit_key.as_list(state)
	if audit_key.length() > MAX_AUDIT_KEY_LENGTH:
		audit_key = audit_key.md5_text()
	if is_exact:
		is_exact = _audit_keys.get(own, audit_key) == audit_key
		_audit_keys[own] = audit_key
	# The module's key may include data that the host cannot see, such as an autoload's variables.
	return own + "|" + audit_key if is_audit else own


func won(state) -> bool:
	var answer = module.call_rule("won", [state])
	if not answer is bool:
		fail_type("won", "true or false", answer)
	return answer


func position(state, own: String, sent_key: String) -> Position:
	var made := Position.new()
	made.state = state
	made.own_key = own
	made.key = sent_key
	made.won = won(state)
	stopwatch.start()
	if uses_bound:
		made.bound = int(_number("lower_bound", state, 0, MAX_COST))
	if uses_estimate:
		made.estimate = _number("estimate", state, -MAX_ESTIMATE, MAX_ESTIMATE)
	stopwatch.stop("heuristic")
	if names_mechanics:
		made.uses = []
	if draws:
		made.frame = _frame(state)
	if describes:
		made.description = JsonForm.new(objects).of_state(state)
	return made


func observe(state) -> Position:
	var own := own_key(state)
	return position(state, own, key(state, own))


## Returns the mechanics of the move from `state` to `next`, in order.
func mechanics(state, name: String, next) -> Array:
	var answer = module.call_rule("uses", [state, name, next])
	if typeof(answer) == TYPE_NIL or answer is bool and not answer:
		return []
	if Compat.is_text(answer):
		return [str(answer)] if str(answer) != "" else []
	var names := _strings("uses", answer)
	names.sort()
	return names


## Returns a list with the key of a state on which the rules may fail, or an empty one if they do.
func tentative_key(state) -> Array:
	var now = module.call_rule("key", [state]) if module.has("key") else _state_key.of(state)
	return [str(now)] if Compat.is_text(now) or now is int else []


func fail_type(method: String, wanted: String, given) -> void:
	pipes.fail("`%s` must return %s, and returned %s" % [method, wanted, RulesModule.quote(given)])


func _rules_key(state) -> String:
	var own = module.call_rule("key", [state])
	if not Compat.is_text(own) and not own is int:
		fail_type("key", "a String or an int", own)
	return str(own)


func _default_key(state) -> String:
	var shows_aliases := module.has("step") and not module.has("copy")
	var whole := _state_key.with_aliases(state) if shows_aliases else _state_key.of(state)
	if _state_key.omission != "":
		var cause := "the default key cannot show a state that holds " + _state_key.omission
		pipes.fail(cause, DEFINE_KEY)
	return whole


## Returns what one of the rules' methods says of a state, as the nearest number in a range.
func _number(method: String, state, lowest: float, highest: float) -> float:
	var answer = module.call_rule(method, [state])
	if not (answer is int or answer is float) or is_nan(answer):
		fail_type(method, "a number", answer)
	return lowest if answer < lowest else (highest if answer > highest else float(answer))


func _frame(state) -> Array:
	var drawn = module.call_rule("draw", [state]) if module.has("draw") else []
	return _strings("draw", drawn.split("\n") if drawn is String else drawn)


## Checks that a method has returned a list of texts, and returns them as Strings.
func _strings(method: String, answer) -> Array:
	var strings := []
	for item in answer if Compat.is_list(answer) else [null]:
		if not Compat.is_text(item):
			fail_type(method, "a list of Strings", answer)
		strings.append(str(item))
	return strings
