
// The first message is the engine's description, and each later one asks for a move.
let engine;
onmessage = async ({ data }) => {
  if (!engine) {
    engine = Engine.load(data);
    return;
  }
  try {
    postMessage((await engine).choose(data));
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
