import { ecs } from 'creator-ecs';
import { checksum, load, save, UndoHistory } from 'creator-ecs/save';
import { Health, Hero, Mutate, Position, refusal, Target } from './fixtures';

function setup(limit?: number) {
    const world = new ecs.World();
    const hero = world.createEntity(Hero).addComponents(Position, Health);
    const history = new UndoHistory(world, { limit });
    const position = hero.get(Position);
    return {
        world,
        hero,
        history,
        position,
        move: (x: number) => history.group(`to ${x}`, () => (position.x = x)),
    };
}

test('undoing a destroy brings the entity back, and references to it resolve again', () => {
    const { world, hero, history } = setup();
    const target = world.createEntityWithComp(Target);
    target.of = hero.ref();
    hero.level = 4;
    history.group('kill', () => hero.destroy());
    expect(target.of.get()).toBeNull();
    const usurper = world.createEntityWithComps(Position);
    history.undo();
    expect(target.of.get()).toMatchObject({ eid: 1, level: 4, constructor: Hero });
    expect(usurper.isAlive).toBe(true);
    history.redo();
    expect(target.of.get()).toBeNull();
});

test('an undone entity keeps its id to itself', () => {
    const { world, history } = setup();
    history.group('spawn', () => world.createEntityWithComps(Health));
    history.undo();
    expect(world.createEntity().eid).toBe(3);
    history.redo();
    expect(world.getEntityByEid(2)!.has(Health)).toBe(true);
});

test('only what the step changed is taken back', () => {
    const { hero, history, position, move } = setup();
    move(5);
    position.y = 7;
    history.undo();
    expect([position.x, position.y]).toEqual([0, 7]);
    hero.destroy();
    expect([history.redo(), hero.isAlive]).toEqual([true, false]);
});

test('systems see an undo as exits and enters', () => {
    const { world, hero, history } = setup();
    const calls: string[] = [];
    class Watch extends ecs.ComblockSystem {
        filter = () => ecs.allOf(Health);
        entityEnter = (entities: ecs.Entity[]) => calls.push('+' + entities.map((e) => e.eid));
        entityRemove = (entities: ecs.Entity[]) => calls.push('-' + entities.map((e) => e.eid));
    }
    const root = new ecs.RootSystem(world).add(new Watch());
    world.createEntityWithComps(Health);
    for (const action of [
        () => {},
        () => history.group('kill', () => hero.destroy()),
        () => history.undo(),
    ]) {
        action();
        root.execute();
    }
    expect(calls).toEqual(['+1,2', '-1', '+1']);
});

test('groups nest into one step, and a step that changes nothing is none', () => {
    const { world, history, move } = setup();
    const start = checksum(world);
    history.group('both', () => (move(1), history.execute(new Mutate(5))));
    history.group('idle', () => {});
    history.execute(new Mutate());
    expect(history.undoLabels).toEqual(['both', 'Mutate']);
    while (history.canUndo) history.undo();
    expect([checksum(world), history.redoLabels]).toEqual([start, ['Mutate', 'both']]);
});

test('a gesture is one step, or none if it is cancelled', () => {
    const { history, position, move } = setup();
    for (const keep of [true, false]) {
        history.begin('drag');
        move(position.x + 1);
        position.x++;
        expect(refusal(() => history.undo())).toMatch(/REENTRANT_COMMAND/);
        history.end(keep);
    }
    expect([position.x, history.undoLabels]).toEqual([2, ['drag']]);
    expect(refusal(() => history.end())).toMatch(/REENTRANT_COMMAND/);
});

test('a step that throws is taken back whole', () => {
    const { world, hero, history } = setup();
    const start = checksum(world);
    const fail = () => {
        hero.destroy();
        world.createEntity();
        throw new Error('half way');
    };
    expect(() => history.group('fail', fail)).toThrow('half way');
    expect([checksum(world), history.canUndo]).toEqual([start, false]);
});

test('the history is bounded, a new step drops the undone ones, and a load drops all', () => {
    const { world, history, position, move } = setup(3);
    for (let x = 1; x <= 5; x++) move(x);
    while (history.undo());
    expect(position.x).toBe(2);
    move(9);
    expect([history.canRedo, history.undoLabels]).toEqual([false, ['to 9']]);
    load(world, save(world));
    expect(history.undo()).toBe(false);
});
