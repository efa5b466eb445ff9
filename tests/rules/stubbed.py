"""The game of stubbed.mjs, as a Python module."""

import math

import engine
from engine.sprites import Sprite

SCREEN = engine.open_screen()
COLUMNS = SCREEN.width / 32


class Hero(Sprite):
    def __init__(self, _):
        super().__init__("hero")
        self.n = 0
        self.image = engine.load_image("hero.png")


start = Hero
inputs = ["up", "leap"]


def step(hero, name, level):
    fault = level.get("fault")
    width, height = SCREEN.size()
    SCREEN.title = f"{engine.version}: {hero.n}"
    SCREEN.draw(hero.image, math.floor((width - hero.n) / 2), int(height))
    if name == "up":
        hero.n += 1
    if fault == "in-state":
        hero.left = SCREEN.width / 2
    if name == "leap" and fault == "compared" and 512 + hero.n < SCREEN.height:
        hero.n = 3
    if name == "leap" and fault == "compared-after-load" and hero.n < COLUMNS:
        hero.n = 3


def won(hero, level):
    return engine.is_over() if level.get("fault") == "in-result" else hero.n == 3


def key(hero, level):
    return f"{hero.n} {engine.mode}" if level.get("fault") == "in-key" else str(hero.n)
