// Tiles as a person types them. Only the server judges the text: this draws what it can of it.

const HIGHEST = { m: 9, p: 9, s: 9, z: 7, f: 8 };

const plain = (text) => text.normalize("NFKC").toLowerCase();

export const isBonus = (face) => face.endsWith("f");

export function readTiles(text) {
  const runs = [...plain(text).replace(/[\s,、]/g, "").matchAll(/(\d+)([mpszf])/g)];
  return runs.flatMap(([, ranks, letter]) =>
    [...ranks].filter((rank) => rank >= 1 && rank <= HIGHEST[letter]).map((rank) => rank + letter),
  );
}

export const writeTiles = (faces) => faces.join("").replace(/([a-z])(?=\d\1)/g, "");

/** Each meld is {kind, faces}, with a kind only where the text names one. */
export function readMelds(text) {
  const melds = plain(text).split(/[\s,、]+/).map((written) => {
    const [tiles, kind] = written.split(":").reverse();
    return { kind: kind?.replace("-", "_"), faces: readTiles(tiles) };
  });
  return melds.filter(({ faces }) => faces.length);
}

export const writeMelds = (melds) =>
  melds.map(({ kind, faces }) => (kind ? `${kind}:` : "") + writeTiles(faces)).join(" ");

/** The meld of this kind that starts at `face`, or null if there is none. */
export function meldFrom(kind, face) {
  if (kind === "pung" || kind === "kong") return { faces: Array(kind === "pung" ? 3 : 4).fill(face) };
  if (kind !== "chow") return { kind, faces: Array(4).fill(face) };
  const [rank, letter] = [Number(face[0]), face[1]];
  return letter === "z" || rank > 7 ? null : { faces: [0, 1, 2].map((step) => rank + step + letter) };
}
