## Tells the boards that cannot be won without a search.
##
## Why it is a proof: a slide swaps the blank with a tile, and takes the blank one square nearer to
## its home or one farther. So the swaps that would sort the board, plus the blank's distance, stay
## odd or stay even, and at the goal they are even. In a single row or column the tiles cannot even
## pass each other.

const Tray = preload("tray.gd")


static func rules_out(tray: Tray, homes: Array) -> bool:
	if tray.width == 1 or tray.height == 1:
		var tiles := homes.duplicate()
		tiles.erase(tray.blank_home)
		var in_order := tiles.duplicate()
		in_order.sort()
		return tiles != in_order
	var distance := tray.distance(homes.find(tray.blank_home), tray.blank_home)
	return (_swaps_to_sort(homes.duplicate()) + distance) % 2 == 1


static func _swaps_to_sort(homes: Array) -> int:
	var swaps := 0
	for square in homes.size():
		while homes[square] != square:
			var home: int = homes[square]
			homes[square] = homes[home]
			homes[home] = home
			swaps += 1
	return swaps
