// Plays the sounds of sounds.py, for the browser front end and for exported pages.

/** @type {AudioContext} */
let speaker = null;
let waking = Promise.resolve();
const PATIENCE = 250; // Milliseconds.
/** @type {Map<string, Promise<AudioBuffer>>} */
const decoded = new Map();

/** Call during a tap or a key press, since a browser is silent until then. */
export function wakeSpeaker() {
  speaker ??= globalThis.AudioContext && new AudioContext();
  if (speaker && speaker.state !== "running") waking = speaker.resume().catch(() => {});
}

/**
 * A sound that cannot be played soon is dropped, and never heard late.
 * @param {string} wave a WAV file in base 64
 */
export async function playWave(wave) {
  await Promise.race([waking, new Promise((late) => setTimeout(late, PATIENCE))]);
  if (speaker?.state !== "running") return;
  const bytes = () => Uint8Array.from(atob(wave), (letter) => letter.charCodeAt(0));
  if (!decoded.has(wave)) decoded.set(wave, speaker.decodeAudioData(bytes().buffer));
  const source = speaker.createBufferSource();
  source.buffer = await decoded.get(wave);
  source.connect(speaker.destination);
  source.start();
}
