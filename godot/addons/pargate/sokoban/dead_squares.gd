## How many pushes a lone box needs from each square to its nearest goal.
##
## Why it loses nothing: other boxes only hinder, and the player is taken to get behind the box for
## free. So a box on a dead square never reaches a goal. Each push is a step and moves one box, so
## the sum over the boxes is at most the steps left.

const Warehouse = preload("warehouse.gd")

const DEAD := -1


## Pulls a box away from all goals at once.
static func pushes_to_goal(warehouse: Warehouse) -> Array:
	var pushes := []
	for _square in warehouse.ground.size():
		pushes.append(DEAD)
	var reached := []
	for goal in warehouse.goals:
		pushes[goal] = 0
		if warehouse.is_in_room(goal):
			reached.append(goal)
	# The loop also visits what it appends.
	for square in reached:
		for from in warehouse.neighbors[square]:
			var stand: int = 2 * from - square
			if pushes[from] == DEAD and warehouse.is_open(stand):
				pushes[from] = pushes[square] + 1
				reached.append(from)
	return pushes
