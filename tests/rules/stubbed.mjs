// A game that counts from 0 to 3, and draws with the stub `engine`. A level's `fault` says how a stub reaches play.

import engine, { Sprite } from "engine";

const SCREEN = engine.openScreen();
const COLUMNS = SCREEN.width / 32;

class Hero extends Sprite {
  n = 0;
  image = engine.loadImage("hero.png");
}

export const start = () => new Hero();
export const inputs = ["up", "leap"];

export function step(hero, input, { fault }) {
  SCREEN.title = `${engine.version}: ${hero.n}`;
  SCREEN.draw(hero.image, Math.floor((SCREEN.width - hero.n) / 2));
  if (input === "up") hero.n += 1;
  if (fault === "in-state") hero.left = SCREEN.width / 2;
  if (input === "leap" && fault === "compared" && hero.n < SCREEN.height) hero.n = 3;
  if (input === "leap" && fault === "compared-after-load" && hero.n < COLUMNS) hero.n = 3;
}

export const won = (hero, { fault }) => (fault === "in-result" ? engine.isOver() : hero.n === 3);
export const key = (hero, { fault }) => (fault === "in-key" ? `${hero.n} ${engine.mode}` : `${hero.n}`);
