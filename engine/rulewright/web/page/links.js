
// A link ends in "#game1.", and then the game as JSON, deflated and in base64url. Its checksum shows one that was cut.
const LINK_VERSION = 1;
const DIGEST_LETTERS = 12;

const piped = async (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));

async function fragmentOf(match) {
  const game = { rules: match.rules.game.digest.slice(0, DIGEST_LETTERS), ...match.summary };
  const bytes = new Uint8Array(await (await piped(JSON.stringify(game), new CompressionStream("deflate"))).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  // Some programs leave a final dash or underscore out of a link.
  return `#game${LINK_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}.end`;
}

async function matchOfLink(rules, link) {
  const [, version, base64] = link.replace(/\s/g, "").match(/(?:#|%23)game(\d+)\.([\w-]*)/) ?? [];
  if (!version) throw new Refused("It holds no game.");
  if (Number(version) !== LINK_VERSION) throw new Refused("It was made by a newer version of this page.");
  let game;
  try {
    const bytes = bytesOf(base64.replaceAll("-", "+").replaceAll("_", "/"));
    game = await (await piped(bytes, new DecompressionStream("deflate"))).json();
  } catch {
    throw new Refused("It is cut short or damaged. Ask for it again.");
  }
  if (game?.rules !== rules.game.digest.slice(0, DIGEST_LETTERS)) {
    throw new Refused("It was played by other rules than this page has.");
  }
  return Match.replay(rules, game);
}
