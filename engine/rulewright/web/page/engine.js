"use strict";

const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

// The game's WebAssembly. A state is an array of 64-bit words, and a move a number.
class Engine {
  static async load(about) {
    const memory = new WebAssembly.Memory({ initial: about.pages });
    const table = new WebAssembly.Table({ initial: about.tableSize, element: "anyfunc" });
    const env = {
      __linear_memory: memory,
      __indirect_function_table: table,
      __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, about.stackEnd),
      milliseconds: () => performance.now(),
      log: Math.log,
      exp: Math.exp,
      pow: Math.pow,
    };
    const { instance } = await WebAssembly.instantiate(bytesOf(about.module), { env });
    for (const [name, exported] of Object.entries(instance.exports)) table.set(Number(name.slice(1)), exported);
    const data = bytesOf(about.data);
    for (let at = 0; at < data.length; ) {
      const [address, size] = new Uint32Array(data.slice(at, at + 8).buffer);
      new Uint8Array(memory.buffer).set(data.subarray(at + 8, at + 8 + size), address);
      at += 8 + size;
    }
    return new Engine(about, memory, table);
  }

  constructor(about, memory, table) {
    Object.assign(this, { about, table, words: new BigInt64Array(memory.buffer) });
    this.start = new BigInt64Array(bytesOf(about.start).buffer);
  }

  #call(place, state, ...more) {
    this.words.set(state, this.about.state / 8);
    return Number(this.table.get(place)(...[this.about.state, this.about.context, ...more].map(BigInt)));
  }

  #slice(address, length) {
    return this.words.slice(address / 8, address / 8 + length);
  }

  moves(state) {
    const { kernels, results } = this.about;
    return Array.from(this.#slice(results, this.#call(kernels.moves, state, results)), Number);
  }

  after(state, move) {
    this.#call(this.about.kernels.apply, state, move);
    return this.#slice(this.about.state, state.length);
  }

  sample(state, seed) {
    this.words[this.about.context / 8] = seed;
    return this.#call(this.about.kernels.sample, state);
  }

  // A number for each seat; null if the game has no such query, or it is at fault.
  query(name, state) {
    const { queries, results, players } = this.about;
    if (!(name in queries) || this.#call(queries[name], state, results)) return null;
    return [...new Float64Array(this.#slice(results, players).buffer)];
  }

  // The words of a reading; null if the game has none of that name.
  read(name, state) {
    const reading = this.about.readings[name];
    if (!reading) return null;
    this.#call(reading.place, state, this.about.results);
    return this.#slice(this.about.results, reading.types.reduce((sum, type) => sum + this.#size(type), 0));
  }

  values(name, state) {
    const words = this.read(name, state);
    return words ? this.unpack(words, this.about.readings[name].types) : [];
  }

  #size(type) {
    return type === "region" ? this.about.width / 64 : 1;
  }

  // A whole number for each type, of as many bits as it needs.
  unpack(words, types = this.about.types) {
    let at = 0;
    return types.map((type) => {
      const own = words.subarray(at, (at += this.#size(type)));
      return type === "region" ? own.reduceRight((sum, word) => (sum << 64n) | BigInt.asUintN(64, word), 0n) : own[0];
    });
  }

  // The move of `mcts`, or the number of a fault that it met. It takes from state and history only what its seat sees.
  choose({ state, history, level, seed }) {
    const { about, words } = this;
    const computer = about.computer.levels[level];
    if (history.length > about.computer.mostMoves) throw new Error("The game is too long.");
    words.set(history.map(BigInt), about.computer.history / 8);
    words[computer.history_length / 8] = BigInt(history.length);
    words.set(state, about.state / 8);
    words[about.context / 8] = seed;
    for (const field of [computer.blind_moves, computer.fault]) words[field / 8] = 0n;
    const move = Number(this.table.get(computer.choose)(BigInt(computer.search), BigInt(about.state)));
    const [fault, simulated, blind] = [computer.fault, computer.simulated, computer.blind_moves].map((at) => Number(words[at / 8]));
    return { move, fault, simulated, isBlind: blind > 0 };
  }
}
