extends Node

const LEVELS = [{"par": 3, "rows": ["#######", "#@    #", "# $ . #", "#######"]}]
