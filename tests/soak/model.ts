// The model-based test of tests/core/model, for a million steps: npm run soak:model -- --help
import { ecs } from 'creator-ecs';
import fc from 'fast-check';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { Rules, Type } from '../core/model/naive-world';
import { Player } from '../core/model/player';
import { scripts } from '../core/model/script';
import type { Action, Step } from '../core/model/script';
import { fail, readFlags, show } from './command';
import { LongLivedWorld } from './long-lived-world';
import { MAX_GROWTH, printHeader, SAMPLES, soak } from './memory';

const VARIANTS = [
    { name: 'plain', hot: false, poolEntities: true },
    { name: 'hot types', hot: true, poolEntities: true },
    { name: 'no pooling', hot: false, poolEntities: false },
];
const STAGES = 1 + VARIANTS.length;
const MAX_SHORT_SCRIPT = 400;
const MAX_LONG_SCRIPT = 2000;
/** A world keeps a group for good, so a long-lived one draws its matchers from this many actions. */
const MATCHERS = 24;
/** How many types a player registers in mid-play, given the time. */
const LATE_TYPES = 3;

const flags = readFlags('soak:model', {
    steps: { meaning: 'steps to play', default: 1_000_000, min: STAGES * SAMPLES },
    seed: { meaning: 'seed of all the scripts', default: 1, min: 0 },
    'max-growth': MAX_GROWTH,
});

@ecs.register('Filler')
class Filler {}

const tally: Record<string, number> = Object.create(null);
const generator = xoroshiro128plus(flags.seed);
const nextNumber = () => uniformInt(generator, 0, 2 ** 31 - 1);
const pieces = scripts(20);
const lateTypes: Type[] = [];
let scriptCount = 0;
let played = 0;

/** Joins short scripts, because generating a long one whole spends most of its time in the collector. */
function nextScript(length: number): Step[] {
    const script: Step[] = [];
    while (script.length < length) script.push(...fc.sample(pieces, { seed: nextNumber(), numRuns: 1 })[0]);
    return script.slice(0, length);
}

const actionsOf = (script: Step[]): Action[] =>
    script.flatMap(({ action, reactions }) => [action, ...reactions.flat()]);

/**
 * The library keeps the matchers that it has built until their chains come to 16,384 links, and then drops them all.
 * Random matchers make that a sawtooth of over 10 MB, so each sample is taken at its foot.
 */
function overflowMatcherCache(): void {
    ecs.allOf(...Array(16_384).fill(Filler));
}

/** Plays new scripts until they come to `steps`, and returns how many steps that was. */
function playScripts(steps: number, maxSteps: number, play: (script: Step[]) => void): number {
    const from = played;
    while (played - from < steps) {
        const script = nextScript(Math.min(1 + (nextNumber() % maxSteps), from + steps - played));
        scriptCount++;
        play(script);
        played += script.length;
    }
    overflowMatcherCache();
    return played - from;
}

/** A player that has its full number of types from the start, and so registers none. */
function playerWith(types: Type[], world: ecs.World, hot: boolean): Player {
    const player = new Player(world, hot, tally);
    player['types'].push(...types);
    return player;
}

function someLateTypes(): Type[] {
    const start = nextNumber() % Math.max(1, lateTypes.length - LATE_TYPES);
    return lateTypes.slice(start, start + LATE_TYPES);
}

/** The registry never forgets a type, so only the first fifth, which is warm-up, registers. The rest reuse those types. */
function manyWorlds(steps: number): number {
    const play = (script: Step[]) => {
        const { hot, poolEntities } = VARIANTS[scriptCount % VARIANTS.length];
        const player = playerWith(
            played < steps / 5 ? [] : someLateTypes(),
            new ecs.World({ poolEntities }),
            hot,
        );
        const known = player['types'].length;
        player.play(script);
        lateTypes.push(...player['types'].slice(known));
    };
    return soak('many short worlds', steps, flags['max-growth'], (due) =>
        playScripts(due, MAX_SHORT_SCRIPT, play),
    );
}

function oneWorld(steps: number, { name, hot, poolEntities }: (typeof VARIANTS)[0]): number {
    const world = new LongLivedWorld({ poolEntities });
    const types = someLateTypes();
    const matchers: Action[] = [];
    let groups: Rules[] = [];
    const play = (script: Step[]) => {
        for (const action of actionsOf(script)) {
            // Fewer clears let the population outgrow the first capacities of groups and slots.
            if (action.kind === 'clear' && action.who % 5 !== 0) action.kind = 'create';
            if (matchers.length < MATCHERS) matchers.push(action);
            const { filter } = matchers[nextNumber() % matchers.length];
            Object.assign(action, {
                filter,
                events: matchers[action.what % Math.min(3, matchers.length)].events,
            });
        }
        const player = playerWith(types, world, hot);
        const mirror = player['mirror'];
        // A group's order depends on its history, so the model must follow each from the start.
        for (const rules of groups) mirror.group(rules);
        player.play(script);
        groups = [...mirror.model.groups.values()].map(({ rules }) => rules);
        world.dismiss(player['stages'].map(({ root }) => root));
    };
    return soak(`one world, ${name}`, steps, flags['max-growth'], (due) =>
        playScripts(due, MAX_LONG_SCRIPT, play),
    );
}

console.log(`${show(flags.steps)} steps, seed ${flags.seed}\n`);
printHeader('step');
try {
    const share = Math.floor(flags.steps / STAGES);
    manyWorlds(flags.steps - share * VARIANTS.length);
    for (const variant of VARIANTS) oneWorld(share, variant);
    const callbacks = Object.values(tally).reduce((sum, count) => sum + count, 0);
    console.log(
        `\n${show(played)} steps and ${show(callbacks)} callbacks agreed with the model, ` +
            `in ${show(scriptCount)} scripts. ${show(lateTypes.length)} types were registered in mid-play.`,
    );
} catch (error) {
    console.error(error);
    fail(`script ${show(scriptCount)}, which began after ${show(played)} steps, threw the error above.`);
}
if (process.exitCode)
    console.error(`To repeat it: npm run soak:model -- --seed ${flags.seed} --steps ${flags.steps}`);
