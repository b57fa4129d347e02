// SHA-256 (FIPS 180-4), because browsers withhold `crypto.subtle` from pages served over plain HTTP.

const primes = [];
for (let number = 2; primes.length < 64; number++) {
  if (primes.every((prime) => number % prime)) primes.push(number);
}
const fractionBits = (root) => (root % 1) * 2 ** 32 | 0;
const INITIAL = primes.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = primes.map((prime) => fractionBits(Math.cbrt(prime)));

const turn = (word, bits) => word >>> bits | word << 32 - bits;

function compress(hash, block) {
  const words = Array.from({ length: 16 }, (_, index) => block.getInt32(index * 4));
  let [a, b, c, d, e, f, g, h] = hash;
  ROUNDS.forEach((constant, index) => {
    if (index >= 16) {
      const [early, late] = [words[index - 15], words[index - 2]];
      words[index] = words[index - 16] + (turn(early, 7) ^ turn(early, 18) ^ early >>> 3) + words[index - 7] +
          (turn(late, 17) ^ turn(late, 19) ^ late >>> 10) | 0;
    }
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + (e & f ^ ~e & g) + constant + words[index];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + (a & b ^ a & c ^ b & c);
    [a, b, c, d, e, f, g, h] = [first + second | 0, a, b, c, d + first | 0, e, f, g];
  });
  return [a, b, c, d, e, f, g, h].map((word, index) => word + hash[index] | 0);
}

/** The 32 bytes of the hash of an array of bytes. */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  new DataView(padded.buffer).setUint32(padded.length - 4, bytes.length * 8);
  let hash = INITIAL;
  for (let start = 0; start < padded.length; start += 64) {
    hash = compress(hash, new DataView(padded.buffer, start, 64));
  }
  return hash.flatMap((word) => [24, 16, 8, 0].map((shift) => word >>> shift & 0xff));
}
