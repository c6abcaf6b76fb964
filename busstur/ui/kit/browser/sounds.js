// Plays the notes that `play_sound` sends.

const LOUDNESS = 0.15;
// A sound that cannot start within this time no longer belongs to anything on the page.
const LATEST_SOUND_MS = 400;
let audio = null;

// A browser lets sound start only from a tap or a key.
function watchSound(root, signal) {
  const wake = ({ target }) => {
    const isWanted = root.querySelector("[data-sound][aria-pressed=true]") || target.closest?.("[data-sound]");
    if (isWanted && window.AudioContext) (audio ??= new AudioContext()).resume();
  };
  for (const type of ["click", "keydown"]) document.addEventListener(type, wake, { signal });
}

async function playNotes({ notes }) {
  const asked = performance.now();
  await audio?.resume();
  if (!audio || performance.now() - asked > LATEST_SOUND_MS) return;
  let start = audio.currentTime;
  for (const [frequency, milliseconds] of notes) {
    const end = start + milliseconds / 1000;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(LOUDNESS, start + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
    start = end;
  }
}
