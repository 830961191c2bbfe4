// Records the survivors game, and reaches its end in three other ways: npm run sample:replay [-- TICKS [SEED [HORDE]]]
import type { ecs } from 'creator-ecs';
import { checksum, diff, load, loadReplay, save, saveReplay, Timeline } from 'creator-ecs/save';
import { botInput } from '../survivors/bot';
import { createSurvivors, STEP } from '../survivors/game';
import { play } from './recording';

const [ticks = 1200, seed = 1, horde = 1500] = process.argv.slice(2).map(Number);
if (![ticks, seed, horde].every(Number.isInteger) || ticks < 2 || horde < 1) {
    console.error('Usage: npm run sample:replay [-- TICKS [SEED [HORDE]]], with whole numbers.');
    process.exit(2);
}
const middle = Math.floor(ticks / 2);
const options = { checksumTicks: 30 };

const game = createSurvivors();
game.start(seed, { horde });
const recording = new Timeline(game.world, () => game.root.execute(STEP), options);
while (recording.tick < middle) play(recording, botInput(recording.tick));
const saved = save(game.world);
console.log(`Saved tick ${middle}: ${game.world.activeEntityCount()} entities in ${saved.length} bytes`);
while (recording.tick < ticks) play(recording, botInput(recording.tick));
const replay = saveReplay(recording);
console.log(`Recorded ${ticks} ticks in ${replay.length} bytes\n`);

const expected = checksum(game.world);
function report(label: string, world: ecs.World): void {
    const sum = checksum(world);
    console.log(`${label.padEnd(36)} ${sum.toString(16).padStart(8, '0')}`);
    if (sum === expected) return;
    console.error(`The checksums differ: ${diff(game.world, world)?.message}`);
    process.exitCode = 1;
}
report('Unbroken run', game.world);

// A new world goes on from the save, with the recorded commands.
const loaded = createSurvivors();
load(loaded.world, saved);
const rest = new Timeline(loaded.world, () => loaded.root.execute(STEP), { ...options, startTick: middle });
for (let tick = middle; tick < ticks; tick++) rest.setCommands(tick, recording.commandsAt(tick));
rest.advance(ticks - middle);
report('Loaded in the middle and replayed', loaded.world);

// Another plays the replay file, as a developer would play a bug report.
const viewer = createSurvivors();
const { timeline: playback } = loadReplay(viewer.world, replay, () => viewer.root.execute(STEP), options);
playback.seek(playback.end);
report('Played from the replay file', viewer.world);

playback.rollback(Math.min(100, ticks));
report('Rolled back and simulated again', viewer.world);

if (playback.desyncTick !== null) {
    console.error(`The playback left the recording by tick ${playback.desyncTick}.`);
    process.exitCode = 1;
}
