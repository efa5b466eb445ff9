// Collects the positions of one reply, each with the move that leads to it.

/** @typedef {import("./observer.mjs").Position} Position */

export class Reply {
  /** @type {Position[]} */
  positions = [];
  /** @type {string[]} */
  names = [];
  /** @type {number[]} */
  costs = [];

  /** @param {Map<string, number>} sentCosts the least total cost at which each key has been sent */
  constructor(sentCosts) {
    this.sentCosts = sentCosts;
  }

  /** @type {(name: string, position: Position, cost: number) => void} */
  add(name, position, cost) {
    this.names.push(name);
    this.positions.push(position);
    this.costs.push(cost);
  }

  /**
   * Whether the gate wants every move, or has not been sent `key` as cheaply. Records it as sent unless it is free.
   * @type {(key: string, paid: number | null, cost: number) => boolean}
   */
  isWanted(key, paid, cost) {
    if (paid === null) return true;
    const least = this.sentCosts.get(key);
    if (least !== undefined && least <= paid + cost) return false;
    if (cost > 0) this.sentCosts.set(key, paid + cost);
    return true;
  }

  /** @param {import("./observer.mjs").Observer} observer */
  columns({ lowerBound, estimate, uses, draws, describes }) {
    const { positions, names, costs } = this;
    /** @type {number[]} */
    const won = [];
    positions.forEach((position, place) => position.won && won.push(place));
    return {
      names,
      keys: positions.map(({ key }) => key),
      won,
      costs: costs.some((cost) => cost !== 1) ? costs : undefined,
      bounds: lowerBound && positions.map(({ bound }) => bound),
      estimates: estimate && positions.map((position) => position.estimate),
      uses: uses && positions.map((position) => position.uses ?? []),
      frames: draws ? positions.map(({ frame }) => frame) : undefined,
      descriptions: describes ? positions.map(({ description }) => description) : undefined,
    };
  }
}
