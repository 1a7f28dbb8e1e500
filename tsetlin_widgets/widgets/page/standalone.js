// An exported page: it shows the scene that was drawn in advance for a depth and a moment.

const REPLAY_EVERY = 200;
const { depths, films, moments } = JSON.parse(document.getElementById("films").textContent);
const [depth, moment, replay] = ["depth", "moment", "replay"].map((id) => document.getElementById(id));
const paint = painter(document.body), unpacked = [];
let replaying = null;

// A film lists the moments that it has, each with its changes from the one before.
async function unpack(film) {
  const bytes = Uint8Array.from(atob(film), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  let scene;
  return (await new Response(stream).json()).map(([at, changes]) => {
    const merged = (name) => ({ ...scene[name], ...changes[name] });
    scene = changes.skeleton ? changes : { ...scene, parts: merged("parts"), descriptions: merged("descriptions") };
    return { at, scene };
  });
}

function label(slider, number) {
  slider.ariaValueText = number.toLocaleString("en");
  document.getElementById(`${slider.id}-shown`).value = slider.ariaValueText;
}

async function show() {
  const place = (slider) => (slider ? slider.value - slider.min : 0);
  const chosen = place(depth), film = await (unpacked[chosen] ??= unpack(films[chosen]));
  if (chosen !== place(depth)) return;
  const { at, scene } = film.find((own) => own.at >= place(moment));
  paint(scene);
  label(moment, moments[at]);
  if (depth) label(depth, depths[chosen]);
}

function toggleReplay() {
  if (!replaying) moment.value = moment.min;
  replaying = replaying ? clearInterval(replaying) : setInterval(advance, REPLAY_EVERY);
  replay.textContent = replaying ? "Pause" : "Replay";
  show();
}

function advance() {
  moment.stepUp();
  if (moment.value === moment.max) toggleReplay();
  else show();
}

addEventListener("input", show);
replay.addEventListener("click", toggleReplay);
followDevice();
show();
