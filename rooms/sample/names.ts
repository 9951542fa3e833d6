const MOODS = ["Salty", "Bold", "Lucky", "Soggy", "Sunny", "Rusty", "Merry", "Sly", "Stormy", "Sandy", "Nimble"];
const BEASTS = [
  "Gull",
  "Crab",
  "Otter",
  "Puffin",
  "Squid",
  "Marlin",
  "Turtle",
  "Heron",
  "Eel",
  "Tern",
  "Seal",
  "Ray",
  "Cod",
];

/** The name that goes with a walker's `look`. Many players share each. */
export function nameOf(look: number): string {
  return `${MOODS[look % MOODS.length]} ${BEASTS[look % BEASTS.length]}`;
}
