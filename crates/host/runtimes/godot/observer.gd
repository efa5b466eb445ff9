## Asks the rules about a state, and checks their answers.

const Compat = preload("addon/compat.gd")
const JsonForm = preload("json_form.gd")
const Objects = preload("addon/own_rules/objects.gd")
const Pipes = preload("pipes.gd")
const Position = preload("position.gd")
const RulesModule = preload("addon/own_rules/rules_module.gd")
const StateKey = preload("addon/own_rules/state_key.gd")

const MAX_COST := 0xFFFFFFFF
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
var names_mechanics: bool
var draws: bool
var describes: bool
## Whether the gate asks for the comparison, and states that share a key have so far shared an audit
## key too.
var is_exact := false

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
	names_mechanics = request.get("uses", false)
	draws = request.draw
	describes = request.get("describe", false)
	_state_key = StateKey.new(objects)
	_audit_key = StateKey.new(objects)


## Returns the rules' key, or else the default key.
func own_key(state) -> String:
	if module.has("key"):
		var own = module.call_rule("key", [state])
		if not Compat.is_text(own) and not own is int:
			fail_type("key", "a String or an int", own)
		return str(own)
	var shows_aliases := module.has("step") and not module.has("copy")
	var whole := _state_key.with_aliases(state) if shows_aliases else _state_key.of(state)
	if _state_key.omission != "":
		var cause := "the default key cannot show a state that holds " + _state_key.omission
		pipes.fail(cause, DEFINE_KEY)
	return whole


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
	if uses_bound:
		made.bound = _bound(state)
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


func _bound(state) -> int:
	var bound = module.call_rule("lower_bound", [state])
	if not (bound is int or bound is float) or is_nan(bound):
		fail_type("lower_bound", "a number", bound)
	return 0 if bound < 0 else (MAX_COST if bound > MAX_COST else int(bound))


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
