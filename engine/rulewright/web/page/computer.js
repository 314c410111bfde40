
// Thinks in a worker. Its script comes from a blob, since a page from a file may start no other.
class Computer {
  #worker;
  #waiting = [];

  constructor(about, script) {
    Object.assign(this, { about, script });
  }

  start() {
    if (this.#worker) return;
    this.#worker = new Worker(URL.createObjectURL(new Blob([this.script], { type: "text/javascript" })));
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()(data);
    this.#worker.onerror = ({ message }) => {
      this.#worker = undefined;
      for (const answer of this.#waiting.splice(0)) answer({ error: message ?? "the browser did not start it" });
    };
    this.#worker.postMessage(this.about);
  }

  choose(position, level, seed) {
    return new Promise((resolve) => {
      this.start();
      this.#waiting.push(resolve);
      this.#worker.postMessage({ state: position.state, history: position.path.map(({ move }) => move.code), level, seed });
    });
  }
}
