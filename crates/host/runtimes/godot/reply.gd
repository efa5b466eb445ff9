## The positions of one reply, each with the move that leads to it.

const Observer = preload("observer.gd")
const Position = preload("position.gd")

## Takes the place of the cost paid so far if the gate wants every move.
const WANTS_ALL := -1

## The least total cost at which each key has been sent.
var sent_costs: Dictionary
var positions := []
var names := []

var _costs := []


func _init(earlier_costs: Dictionary) -> void:
	sent_costs = earlier_costs


func add(name: String, position: Position, cost: int) -> void:
	names.append(name)
	positions.append(position)
	_costs.append(cost)


## Whether the gate wants every move, or has not been sent `key` as cheaply. Records the move unless
## it is free.
func is_wanted(key: String, paid: int, cost: int) -> bool:
	if paid == WANTS_ALL:
		return true
	if sent_costs.has(key) and sent_costs[key] <= paid + cost:
		return false
	if cost > 0:
		sent_costs[key] = paid + cost
	return true


func columns(observer: Observer) -> Dictionary:
	var won := []
	for place in positions.size():
		if positions[place].won:
			won.append(place)
	return {
		"names": names,
		"keys": _column("key"),
		"won": won,
		"costs": _costs,
		"bounds": _column("bound") if observer.uses_bound else null,
		"estimates": _column("estimate") if observer.uses_estimate else null,
		"uses": _column("uses") if observer.names_mechanics else null,
		"frames": _column("frame") if observer.draws else [],
		"descriptions": _column("description") if observer.describes else [],
	}


func _column(field: String) -> Array:
	var values := []
	for position in positions:
		values.append(position.get(field))
	return values
