import { Refusal, request, unreachable } from "./api.js";

// The server writes at least every 15 s, so a longer silence means that the connection is dead.
const SILENCE_MS = 35_000;

/**
 * Reads a game's Server-Sent Events until the server closes them or `line` is aborted.
 * `EventSource` would do it, but cannot send a token.
 */
export async function readStream({ id, token, after, line }, onMessage) {
  let watchdog;
  const heard = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => line.abort(), SILENCE_MS);
  };
  try {
    heard();
    const headers = { "Last-Event-ID": after };
    const response = await request(`games/${id}/stream`, { token, headers, signal: line.signal });
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      heard();
      const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
      unfinished = lines.pop();
      for (const text of lines) if (text.startsWith("data:")) onMessage(JSON.parse(text.slice(5)));
    }
  } catch (error) {
    throw error instanceof Refusal ? error : unreachable();
  } finally {
    clearTimeout(watchdog);
  }
}
