LEVELS = [
    dict(name="Hall", stars=(3, 5), rows=("######", "#@$ .#", "######")),
]
