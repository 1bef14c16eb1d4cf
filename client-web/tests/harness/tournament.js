/** @file A tournament that a test runs through the HTTP routes, for the parts that it does not do in a page. */

/** One tournament, with the session of its organiser and of each player whom it has signed up. */
export class Tournament {
  sessions = {};
  #server;

  /** Takes the server. Call `announce` next. */
  constructor(server) {
    this.#server = server;
  }

  /** Signs Ada up, and has her announce a Swiss at 5+3, which these players enter in turn. */
  async announce(entrants = [], options = {}) {
    const clock = options.days ? undefined : { initial_ms: 300_000, increment_ms: 3000 };
    const terms = { name: "Club night", game: "odd-clusters", system: "swiss", clock, ...options };
    this.sessions.Ada = await this.#server.signUp("Ada");
    this.id = (await this.#request("POST", "tournaments", terms)).id;
    this.link = `${this.#server.url}/t/${this.id}`;
    for (const name of entrants) await this.enter(name);
    return this;
  }

  /** Signs a player up if they are new, and enters them. */
  async enter(player) {
    this.sessions[player] ??= await this.#server.signUp(player);
    await this.send("POST", "entrants", { player });
  }

  /** Starts a round, and gives its pairings. */
  async start(number) {
    await this.send("POST", "rounds", { number });
    return (await this.read()).rounds[number - 1].pairings;
  }

  /** Gives each unfinished game of the latest round to the player whose name comes first in the alphabet. */
  async finishRound() {
    const { number, pairings } = (await this.read()).rounds.at(-1);
    for (const { board, players } of pairings.filter(({ points }) => !points)) {
      await this.send("PUT", `rounds/${number}/boards/${board}`, { points: players[0] < players[1] ? [1, 0] : [0, 1] });
    }
  }

  /** Seats a bot for each player of a pairing. Gives them by seat. */
  seat({ room, players }) {
    return Promise.all(players.map((name) => this.#server.bot({ type: "join", room }, this.sessions[name])));
  }

  /** The whole tournament. */
  read() {
    return this.#request("GET", `tournaments/${this.id}`);
  }

  /** Sends the organiser's request to one of the tournament's routes. */
  send(method, tail, body) {
    return this.#request(method, `tournaments/${this.id}/${tail}`, body);
  }

  /** Sends a request as the organiser, and gives its answer. A refusal is thrown. */
  async #request(method, route, body) {
    const headers = { Authorization: `Bearer ${this.sessions.Ada}`, "Content-Type": "application/json" };
    const answer = await fetch(`${this.#server.url}/api/v1/${route}`, { method, headers, body: JSON.stringify(body) });
    if (!answer.ok) throw new Error(`${method} ${route} was refused: ${await answer.text()}`);
    return answer.json();
  }
}
