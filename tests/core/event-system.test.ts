import { ecs } from 'creator-ecs';
import { A, B, C, D, Thing } from './support/components';
import { fail, once } from './support/errors';
import { addSpy, makeSpy } from './support/spies';
import { groupOf, matching, root, runFrames, spawn, spawnEach, world } from './support/stage';

describe('EventSystem', () => {
    it('gets events with its entities, which may be none, and then updates', () => {
        const system = addSpy('event');
        spawnEach('ef', D);
        expect(system.frame()).toBe('eventCallback(ef|)');
        spawn('a', A);
        expect(system.frame()).toBe('update(a)');
        spawn('g', D).markChanged(D);
        expect(system.frame()).toBe('eventCallback(g|a) update(a)');
        expect(matching(ecs.allOf())).toBe('a');
    });

    it('takes the array of update after eventCallback', () => {
        const eventCallback = (events: Thing[], entities: Thing[]) => {
            entities.shift().destroy();
            events.length = entities.length = 0;
        };
        const system = addSpy('event', { eventCallback });
        spawnEach('ab', A);
        spawn('e', D);
        expect([system.frame(), matching(ecs.allOf())]).toEqual(['eventCallback(e|ab) update(b)', 'b']);
    });

    it('reaches listeners before and after the sender once, and then dies at the end of that frame', () => {
        const before = addSpy('event');
        addSpy('execute', { filter: ecs.allOf(B), update: once(() => spawn('e', D)) });
        const after = makeSpy('event');
        root.add(new ecs.System().add(after));
        const last = addSpy('execute', { filter: ecs.allOf(D) });
        spawn('s', B);
        const frame = () => [before.frame(), after.take(), last.take(), matching(ecs.allOf(D))];
        expect(frame()).toEqual(['', 'eventCallback(e|)', 'update(e)', 'e']);
        expect(frame()).toEqual(['eventCallback(e|)', '', 'update(e)', '']);
        expect(frame()).toEqual(['', '', '', '']);
    });

    it('waits for listeners under another root and with another matcher', () => {
        const here = addSpy('event');
        const there = makeSpy('event', { event: ecs.anyOf(C, D) });
        const other = new ecs.RootSystem(world).add(there);
        const event = spawn('e', D);
        runFrames(3);
        expect([here.take(), event.isAlive]).toEqual(['eventCallback(e|)', true]);
        other.execute(1);
        expect([there.take(), event.isAlive]).toEqual(['eventCallback(e|)', false]);
    });

    it('waits for a listener that attaches in the frame that would have been its last', () => {
        const other = new ecs.RootSystem(world);
        const late = makeSpy('event');
        addSpy('event', { eventCallback: () => other.add(late) });
        const event = spawn('e', D);
        runFrames(1);
        other.execute(1);
        expect([late.take(), event.isAlive]).toEqual(['eventCallback(e|)', false]);
    });

    it('keeps the remaining events for a listener that attaches while they are being destroyed', () => {
        const late = makeSpy('event');
        addSpy('event');
        groupOf(D).onExit(once(() => root.add(late)));
        spawnEach('efg', D);
        expect([late.frame(), late.frame(), matching(ecs.allOf())]).toEqual(['', 'eventCallback(fg|)', '']);
    });

    it('stops waiting for a listener whose root is cleared', () => {
        addSpy('event');
        const other = new ecs.RootSystem(world).add(makeSpy('event'));
        const event = spawn('e', D);
        runFrames(1);
        other.clear();
        runFrames(1);
        expect(event.isAlive).toBe(false);
    });

    it('leaves alone what nobody listens to', () => {
        addSpy('event');
        root.clear();
        const entity = spawn('e', D);
        runFrames(700);
        expect(entity.isAlive).toBe(true);
    });

    it('gets the events that it raises itself on the next run', () => {
        const system = addSpy('event', { eventCallback: once(() => spawn('f', D)) });
        spawn('e', D);
        expect([system.frame(), system.frame(), system.frame()]).toEqual([
            'eventCallback(e|)',
            'eventCallback(f|)',
            '',
        ]);
    });

    it('misses events that are destroyed or changed first, and spares the changed', () => {
        const system = addSpy('event');
        const [e, f] = spawnEach('efg', D);
        e.destroy();
        f.remove(D);
        expect(system.frame()).toBe('eventCallback(g|)');
        runFrames(700);
        expect(matching(ecs.allOf())).toBe('f');
    });

    it('delivers an event that is raised while the last ones are destroyed', () => {
        const system = addSpy('event');
        groupOf(D).onExit(once(() => spawn('f', D)));
        spawn('e', D);
        expect([system.frame(), system.frame()]).toEqual(['eventCallback(e|)', 'eventCallback(f|)']);
    });

    it('keeps an unread event for 600 frames and no longer', () => {
        const system = addSpy('event');
        system.enabled = false;
        runFrames(50);
        const old = spawn('e', D);
        runFrames(1);
        spawn('f', D);
        runFrames(598);
        expect(old.isAlive).toBe(true);
        runFrames(1);
        expect(old.isAlive).toBe(false);
        system.enabled = true;
        expect(system.frame()).toBe('eventCallback(f|)');
    });

    it('counts an event as seen by a listener that threw, and keeps it for those skipped', () => {
        const first = addSpy('event', { eventCallback: fail() });
        const second = addSpy('event');
        const event = spawn('e', D);
        expect(() => runFrames(1)).toThrow('boom');
        expect([first.take(), second.take(), event.isAlive]).toEqual(['eventCallback(e|)', '', true]);
        expect([first.frame(), second.take(), event.isAlive]).toEqual(['', 'eventCallback(e|)', false]);
    });
});
