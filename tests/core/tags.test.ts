import { ecs } from 'creator-ecs';
import { freshLibrary } from './support/compile';
import { A, defineType, Tag } from './support/components';
import { expectRefusal } from './support/errors';
import { addSpy } from './support/spies';
import { groupOf, matching, spawn, watch, world } from './support/stage';

describe('tags', () => {
    it('are added, read and removed like components', () => {
        const entity = spawn('a');
        expect([entity.Red, entity.get(Tag.Red), entity.hasTag(Tag.Red)]).toEqual([null, null, false]);
        expect(entity.add(Tag.Red)).toBe(entity);
        expect(entity.addTag(Tag.Blue)).toBe(entity);
        expect([entity.Red, entity.get(Tag.Red), entity.hasTag(Tag.Red)]).toEqual([Tag.Red, Tag.Red, true]);
        expect(matching(ecs.onlyOf(Tag.Red, Tag.Blue))).toBe('a');
        entity.removeTag(Tag.Red);
        entity.remove(Tag.Blue, false);
        expect([entity.Red, entity.Blue, entity.has(Tag.Red)]).toEqual([null, null, false]);
    });

    it('do nothing when added again', () => {
        const entity = spawn('a', Tag.Red);
        const log = watch(groupOf(Tag.Red));
        const reactive = addSpy('reactive', { filter: ecs.allOf(Tag.Red) });
        reactive.frame();
        entity.add(Tag.Red).addTag(Tag.Red).addComponents(Tag.Red);
        expect(log).toEqual([]);
        expect(reactive.frame()).toBe('');
    });

    it('stay readable while they leave', () => {
        const seen: unknown[] = [];
        groupOf(Tag.Red).onExit((entity) => seen.push(entity.Red, entity.get(Tag.Red), entity.has(Tag.Red)));
        spawn('a', Tag.Red).remove(Tag.Red);
        const doomed = spawn('b', Tag.Red);
        doomed.destroy();
        expect(seen).toEqual([Tag.Red, Tag.Red, false, Tag.Red, Tag.Red, false]);
        expect(doomed.Red).toBeNull();
    });

    it('make createEntityWithComp return the entity', () => {
        expect(world.createEntityWithComp(Tag.Red).has(Tag.Red)).toBe(true);
    });
});

describe('registerTag', () => {
    it('gives a tag 0 that works everywhere', () => {
        const { ecs } = freshLibrary();
        @ecs.registerTag()
        class First {
            static Zero = 0;
        }
        const entity = ecs.createEntityWithComp(First.Zero);
        const bare = ecs.createEntity();
        expect([First.Zero, entity.get(0), entity['Zero'], bare['Zero']]).toEqual([0, 0, 0, null]);
        for (const rule of [ecs.allOf, ecs.anyOf, ecs.onlyOf]) {
            expect([rule(0).isMatch(entity), rule(0).isMatch(bare)]).toEqual([true, false]);
        }
        expect(ecs.excludeOf(0).isMatch(entity)).toBe(false);
        entity.remove(0);
        expect(entity.has(0)).toBe(false);
    });

    it('takes each own enumerable static, undefined ones too', () => {
        class Parent {
            static Inherited = 'kept';
        }
        class Tags extends Parent {
            static Unset: number = undefined;
            static Numbered = 99999;
        }
        Object.defineProperty(Tags, 'Hidden', { value: 'kept', writable: true });
        const first = defineType().tid + 1;
        ecs.registerTag()(Tags);
        expect([Tags.Unset, Tags.Numbered]).toEqual([first, first + 1]);
        expect([Tags.Inherited, Tags['Hidden']]).toEqual(['kept', 'kept']);
    });

    it('makes a working tag without an accessor when the name is taken', () => {
        @ecs.registerTag()
        class Clash {
            static Alpha = 0;
            static Red = 0;
            static destroy = 0;
        }
        const entity = spawn('a', Clash.Alpha, Clash.Red, Clash.destroy);
        expect([entity.Alpha, entity.Red, entity.has(A), entity.has(Tag.Red)]).toEqual([
            null,
            null,
            false,
            false,
        ]);
        expect(matching(ecs.onlyOf(Clash.Alpha, Clash.Red, Clash.destroy))).toBe('a');
        entity.destroy();
        expect(entity.isAlive).toBe(false);
    });

    it('refuses a class whose fields the compiler erased, with the fix', () => {
        class Erased {
            static Gone: number;
        }
        expectRefusal(() => ecs.registerTag()(Erased), 'EMPTY_TAG_CLASS', 'Erased', '= 0');
    });
});
