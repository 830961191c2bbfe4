import { ecs } from 'creator-ecs';
import { A, B, C, D } from './support/components';
import { expectRefusal } from './support/errors';
import { addSpy } from './support/spies';
import { groupOf, root, runFrames, spawn, watch, world } from './support/stage';

it('worlds have a name without being given one', () => {
    expect([world.name, ecs.defaultWorld.name]).toEqual(['world', 'default']);
});

it('ecs.clear destroys the entities of the default world', () => {
    const entity = ecs.createEntity();
    ecs.clear();
    expect(entity.isAlive).toBe(false);
});

it('dispose runs once, also when it is called from inside itself', () => {
    const ended = jest.fn(() => world.dispose());
    world.resource(
        class {
            onDispose = ended;
        },
    );
    world.dispose();
    expect(ended).toHaveBeenCalledTimes(1);
});

it('the list of roots is a copy', () => {
    addSpy('execute');
    world.listRoots().pop();
    expect(world.listRoots()).toHaveLength(1);
});

it('an observer hears of runs beside one that does not ask for them', () => {
    const beforeRun = jest.fn();
    world.observe({ frameEnd() {} });
    world.observe({ beforeRun });
    addSpy('execute');
    root.execute(1);
    expect(beforeRun).toHaveBeenCalledTimes(2);
});

it("a singleton does not pass to the entity that reuses its holder's object", () => {
    const holder = world.getSingleton(B).ent;
    const heir = spawn('h', B);
    holder.destroy();
    runFrames(1);
    expect(spawn('n', B)).toBe(holder);
    expect(world.getSingleton(B)).toBe(heir.Beta);
});

it('a singleton of another world is refused by name', () => {
    const foreign = new ecs.World().getSingleton(A);
    expectRefusal(() => world.addSingleton(foreign), 'WRONG_WORLD', 'addSingleton(): this "Alpha"');
});

it('warming a component pool makes components', () => {
    world.pools.warm(C, 1);
    expect(spawn('a', C).Gamma).toBeInstanceOf(C);
});

it('each kind of event waits for its own listeners only, and then is destroyed', () => {
    addSpy('event', { event: ecs.allOf(C) }).enabled = false;
    addSpy('event');
    const unread = spawn('c', C);
    spawn('d', D);
    const log = watch(groupOf(D));
    runFrames(1);
    expect([log, unread.isAlive]).toEqual([['-d:destroyed'], true]);
});
