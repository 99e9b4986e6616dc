// The JavaScript side of src/platform/sql/packed.rs, which describes the lists.

const [NULL, NUMBER, TEXT, BLOB] = [0, 1, 2, 3];
const encoder = new TextEncoder();

export function unpack(pairs: Float64Array, texts: string, blobs: Uint8Array): unknown[] {
  // The runtime may keep a parameter, and `blobs` is a view of the Wasm's memory.
  const [values, bytes] = [[] as unknown[], blobs.slice()];
  for (let at = 0, text = 0, blob = 0; at < pairs.length; at += 2) {
    const [kind, number] = [pairs[at], pairs[at + 1]];
    if (kind === TEXT) values.push(texts.slice(text, (text += number)));
    else if (kind === BLOB) values.push(bytes.subarray(blob, (blob += number)));
    else values.push(kind === NUMBER ? number : null);
  }
  return values;
}

interface Packed {
  rows: number;
  pairs: number[];
  texts: Uint8Array;
  blobs: ArrayBuffer[];
}

export function pack(cursor: SqlStorageCursor<never>): Packed {
  const [pairs, blobs] = [[] as number[], [] as ArrayBuffer[]];
  let [rows, texts] = [0, ""];
  for (const row of cursor.raw()) {
    rows++;
    for (const value of row) {
      if (value === null) pairs.push(NULL, 0);
      else if (typeof value === "number") pairs.push(NUMBER, value);
      else if (typeof value === "string") {
        pairs.push(TEXT, value.length);
        texts += value;
      } else pairs.push(BLOB, blobs.push(value) - 1);
    }
  }
  // wasm-bindgen would copy a string one character at a time.
  return { rows, pairs, texts: encoder.encode(texts), blobs };
}

export function blob({ blobs }: Packed, index: number): Uint8Array {
  return new Uint8Array(blobs[index]);
}
