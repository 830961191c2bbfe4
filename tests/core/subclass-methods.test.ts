import { ecs } from 'creator-ecs';
import { A, B, defineType, Tag } from './support/components';
import { expectRefusal } from './support/errors';
import { heatUp } from './support/heat';
import { world } from './support/stage';

// A busy type's accessor is an own property, which hides a method of its name; a quiet one's is hidden by it.
// So the same game must not do one thing with few entities and another with many.
describe('a method of an entity subclass', () => {
    it.each([
        ['quiet', A.compName],
        ['busy', B.compName],
    ])('is refused when a %s component has its name, even if it is inherited', (_, name) => {
        heatUp(world, [B]);
        class Base extends ecs.Entity {
            [name]() {}
        }
        class Derived extends Base {}
        for (const Class of [Base, Derived, Base])
            expectRefusal(() => world.createEntity(Class), 'NAME_TAKEN', Class.name, `"${name}"`);
        expect(world.activeEntityCount()).toBe(0);
    });

    it('stays when a component takes its name later and becomes busy', () => {
        class Acrobat extends ecs.Entity {
            Leap() {
                return 'leapt';
            }
        }
        const acrobat = world.createEntity(Acrobat);
        const Leap = ecs.register('Leap')(class extends ecs.Comp {});
        const leap = acrobat.add(Leap);
        world.createGroup(ecs.allOf(Leap));
        for (let i = 0; i < 300; i++) world.createEntityWithComps(Leap);
        heatUp(world, [defineType()]);
        expect([acrobat.Leap(), acrobat.get(Leap)]).toEqual(['leapt', leap]);
    });

    it("may have a tag's name, and a getter may have a component's", () => {
        class Painter extends ecs.Entity {
            Red() {
                return this.has(Tag.Red);
            }
            get [A.compName]() {
                return this.get(A);
            }
        }
        const painter = world.createEntity(Painter).add(Tag.Red);
        expect([painter.Red(), painter.add(A)]).toEqual([true, painter[A.compName]]);
    });
});
