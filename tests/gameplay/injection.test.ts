import { ecs } from 'creator-ecs';
import {
    defineFeature,
    Features,
    inject,
    injectFields,
    provide,
    resolve,
    service,
    Token,
} from 'creator-ecs/gameplay';
import type { Feature, FeatureOptions } from 'creator-ecs/gameplay';
import { field, named } from 'creator-ecs/schema';
import { newGame, Run } from './support';

const Volume = new Token<number>('Volume');

class Sound {
    @inject(Volume) volume!: number;
}

class Shooting extends ecs.CustomSystem {
    @inject(Sound) sound!: Sound;
    run(): void {}
}

describe('injection', () => {
    test('fills inherited and plainly declared fields before filter(), per world', () => {
        class Louder extends Shooting {
            volume!: number;
            seen = 0;
            filter() {
                this.seen = this.volume + this.sound.volume;
                return ecs.allOf();
            }
        }
        injectFields(Louder, { volume: Volume });
        const seen = [1, 0].map((volume) => {
            const { world, root } = newGame();
            const system = new Louder();
            provide(world, Volume, volume);
            provide(world, Sound, new Sound());
            root.add(system);
            return system.seen;
        });
        expect(seen).toEqual([2, 0]);
    });

    test('names the system and the field of a missing service, and the add can be tried again', () => {
        const { world, root } = newGame();
        const system = new Shooting();
        expect(() => root.add(system)).toThrow(/MISSING_SERVICE\] Shooting\.sound: .* no service Sound/);
        expect(() => provide(world, Sound, new Sound())).toThrow(/Sound\.volume: .* no service Volume/);
        expect(() => resolve(world, Sound)).toThrow(/MISSING_SERVICE/);
        provide(world, Volume, 1);
        const sound = provide(world, Sound, new Sound());
        root.add(system);
        expect(system.sound).toBe(sound);
    });

    test("lets a test swap a feature's service, before or after the systems attach", () => {
        const { world, root } = newGame();
        const system = new Shooting();
        const create = jest.fn(() => 1);
        const services = [Sound, service(Volume, create)];
        provide(world, Volume, 2);
        root.add(new Features(defineFeature('Guns', { services, systems: (group) => group.add(system) })));
        expect([system.sound.volume, create.mock.calls]).toEqual([2, []]);
        expect(system.sound).toBe(world.resource(Sound));
        provide(world, Volume, 3);
        expect(system.sound.volume).toBe(3);
        expect(provide(world, Sound, { volume: 9 })).toBe(system.sound);
    });

    test('reports services that need each other to be made', () => {
        const [A, B] = [new Token('A'), new Token('B')];
        const services = [service(A, (world) => resolve(world, B)), service(B, (world) => resolve(world, A))];
        const features = new Features(defineFeature('Loop', { services }));
        expect(() => newGame().root.add(features)).toThrow(/SERVICE_CYCLE.*A -> B -> A/);
    });

    test("leads state that must be saved to the world's own resource", () => {
        @named('Wallet')
        class Wallet {
            @field.u32 gold = 0;
        }
        const { world, root } = newGame();
        const advice = /provide world\.resource\(Wallet\)/;
        const feature = defineFeature('Bank', { services: [service(Wallet, () => new Wallet())] });
        expect(() => resolve(world, Wallet)).toThrow(advice);
        expect(() => provide(world, Wallet, new Wallet())).toThrow(advice);
        expect(() => root.add(new Features(feature))).toThrow(advice);
        expect(provide(world, Wallet, world.resource(Wallet))).toBe(resolve(world, Wallet));
        expect(provide(world, Wallet, { gold: 5 })).toBe(resolve(world, Wallet));
    });

    test('does not make a second copy of a singleton component', () => {
        @ecs.register('Purse')
        class Purse {}
        expect(() => resolve(newGame().world, Purse)).toThrow(/getSingleton\(Purse\)/);
        expect(() => defineFeature('Shop', { services: [Purse] })).toThrow(/"Shop".*getSingleton/);
    });

    test('refuses what is no dependency or no instance field', () => {
        expect(() => inject(undefined as any)).toThrow(/import cycle/);
        expect(() => inject(Volume)(Shooting, 'shared')).toThrow(/"shared".*instance field/);
        expect(() => provide(newGame().world, 'Volume' as any, 1)).toThrow(/BAD_ARGUMENT/);
    });
});

describe('features', () => {
    const log: string[] = [];
    const feature = (name: string, options: FeatureOptions = {}) =>
        defineFeature(name, { systems: (group) => group.add(new Run(() => log.push(name))), ...options });
    const orderOf = (...groups: Feature[][]) => {
        const { root } = newGame();
        for (const features of groups) root.add(new Features(...features));
        root.execute();
        return log.splice(0).join(' ');
    };

    test('come after their imports, and once per world', () => {
        const base = feature('base');
        const [a, b] = [feature('a', { imports: [base] }), feature('b', { imports: [base] })];
        const bundle = defineFeature('bundle', { imports: [a, b] });
        expect(orderOf([bundle, a], [b, feature('c', { imports: [base] })])).toBe('base a b c');
        expect(orderOf([b])).toBe('base b');
    });

    test('obey before and after, ignore absent names, and otherwise keep their order', () => {
        const [a, b] = [feature('a', { after: ['c', 'absent'] }), feature('b')];
        expect(orderOf([a, b, feature('c'), feature('d', { before: [b] })])).toBe('c a d b');
        expect(orderOf([feature('first', { imports: [b], before: [b] })])).toBe('first b');
    });

    test('report a cycle by name, an order across groups that cannot hold, and a name used twice', () => {
        const cycle = [
            ['a', 'b'],
            ['b', 'c'],
            ['c', 'a'],
        ].map(([name, next]) => feature(name, { before: [next] }));
        expect(() => orderOf(cycle)).toThrow(/FEATURE_CYCLE.*a -> b -> c -> a/);
        expect(() => orderOf([cycle[1]], [cycle[0]])).toThrow(/FEATURE_ORDER.*"a" must run before "b"/);
        expect(() => orderOf([feature('a')], [feature('a')])).toThrow(/DUPLICATE_NAME/);
        expect(() => feature('a', { imports: [undefined as any] })).toThrow(/import of "a".*import cycle/);
    });

    test('are named groups in the tree, which list their components, and can be added again after clear()', () => {
        @ecs.register('Ammo')
        class Ammo {}
        const guns = feature('Guns', { components: [Ammo] });
        const { world, root } = newGame();
        root.add(new Features(guns)).clear();
        root.add(new Features(guns));
        const [group] = world.listRoots()[0].children![0].children!;
        expect([group.name, group.children!.length]).toEqual(['Guns', 1]);
        expect((group.system as any).feature).toMatchObject({ name: 'Guns', components: [Ammo] });
    });
});
