// A save that is small enough for a test to name each part of it, and ways to edit it.
import { decode, encode } from '@msgpack/msgpack';
import { ecs } from 'creator-ecs';
import { load, save, saveJson } from 'creator-ecs/save';
import type { LoadOptions } from 'creator-ecs/save';
import { Dice, Health, Hero, Hit, Is, refusal, Target } from './fixtures';
import { sealed } from './sealing';

/** A world with a system that is owed exits and a listener that rests. `log` gets what they are told. */
export function smallGame() {
    const world = new ecs.World();
    const log: string[] = [];
    const note = (what: string, entities: ecs.Entity[]) => log.push(`${what} ${entities.map((e) => e.eid)}`);
    class Block extends ecs.ComblockSystem {
        filter = () => ecs.allOf(Health);
        entityEnter = (entities: ecs.Entity[]) => note('in', entities);
        entityRemove = (entities: ecs.Entity[]) => note('out', entities);
    }
    class Listener extends ecs.EventSystem {
        filter = () => ecs.allOf(Health);
        event = () => ecs.allOf(Hit);
        eventCallback = (events: ecs.Entity[]) => note('hit', events);
    }
    const root = new ecs.RootSystem(world).add(new Block()).add(new Listener());
    const frame = () => (root.execute(1), log.splice(0).join('; '));
    return { world, frame };
}

/**
 * Each entity is in the slot of its id. 1 is a Hero with the singleton Health, and a Target at 3. 2 is dead. 3 has
 * Health and a tag. 4 has Health set aside. 5 and 6 are unread events.
 */
function smallWorld(): ecs.World {
    const { world, frame } = smallGame();
    const hero = world.createEntity(Hero).addComponents(Health, Target);
    const [dead, third, fourth] = [2, 3, 4].map(() => world.createEntityWithComps(Health));
    world.getSingleton(Health).hp = 7;
    world.resource(Dice).state = 5;
    hero.get(Target).of = third.add(Is.Frozen).ref();
    frame();
    fourth.get(Health).hp = 4;
    fourth.remove(Health, false);
    for (let i = 0; i < 2; i++) world.createEntityWithComp(Hit);
    dead.destroy();
    return world;
}

export const BYTES = save(smallWorld());
export const TEXT = saveJson(smallWorld());

/** The binary save after an edit of its body, with a checksum that is right again. */
export function withBody(edit: (body: any) => unknown, header?: number[]): Uint8Array {
    const body = decode(BYTES.slice(16));
    edit(body);
    return sealed(encode(body), header);
}

export function withJson(edit: (file: any) => unknown): string {
    const file = JSON.parse(TEXT);
    delete file.checksum;
    edit(file);
    return JSON.stringify(file);
}

/** A list of numbers as a binary save holds it, in the widest type. */
export const list = (...values: number[]) =>
    Uint8Array.of(7, ...new Uint8Array(new Float64Array(values).buffer));

export const tableOf = (body: any, name: string, role = 'component') =>
    body.tables.find((table: any) => table.name === name && table.role === role);

export const columnOf = (body: any, table: string, name: string) =>
    tableOf(body, table).columns.find((column: any) => column[0] === name);

export const groupOf = (file: any, name: string) =>
    file.groups.find((group: any) => group.match[0][1] === name);

/** The message of the refusal, or "accepted". */
export const outcomeOf = (data: any, options?: LoadOptions) =>
    refusal(() => load(new ecs.World(), data, options));

export function loaded(data: Uint8Array | string, options?: LoadOptions) {
    const game = smallGame();
    return { ...game, ...load(game.world, data, options) };
}
