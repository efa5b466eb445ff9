## The demo's levels. The gate proves every par in this file: see pargate.toml.

const LEVELS := [
	{
		"name": "First frost",
		"par": 3,
		"rows":
		[
			"########",
			"#      #",
			"#@$~~. #",
			"#  $~~.#",
			"########",
		],
	},
	{
		"name": "Backstop",
		"par": 15,
		"rows":
		[
			"########",
			"#   # @#",
			"#.~~   #",
			"#.~~$$ #",
			"#     ##",
			"########",
		],
	},
	{
		"name": "The pond",
		"par": 22,
		"rows":
		[
			"########",
			"#     .#",
			"# ~~$$ #",
			"#@~~~# #",
			"#  #. ##",
			"########",
		],
	},
	{
		"name": "Long way round",
		"par": 29,
		"rows":
		[
			"########",
			"#   #.@#",
			"# $$   #",
			"# #~~~ #",
			"#. ~~~ #",
			"########",
		],
	},
]
