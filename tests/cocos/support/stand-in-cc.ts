// A STAND-IN for Cocos Creator's engine, which is not published as a package. It draws nothing. It keeps the
// engine's order of events: `destroy()` takes effect at the frame's end, and then empties the object's fields.
// It must compile to ES5 and run with no imports, because the pipeline tests load it into a bare realm.
import type * as real from 'cc';

type Callback = (...args: any[]) => void;
type Emitter = Pick<real.Node, 'emit'>;
type RealNode = Pick<real.Node, 'name' | 'active' | 'activeInHierarchy' | 'isValid' | 'destroy' | 'angle'>;
type RealComponent = Pick<real.Component, 'enabled' | 'isValid' | 'destroy'>;

export type StandIn = ReturnType<typeof createStandIn>;

/** @param generation 2 lacks the `node-destroyed` event, as Creator 2.4 does. */
export function createStandIn(generation: 2 | 3) {
    const counts = { nodes: 0, listeners: 0, instantiated: 0, writes: 0 };
    const classes: Record<string, any> = {};
    const doomed: CCObject[] = [];
    let running: Component[] = [];
    let scriptId = '';

    class CCObject {
        toDestroy = false;
        destroyed = false;
        get isValid(): boolean {
            return !this.destroyed;
        }
        destroy(): boolean {
            if (this.toDestroy || this.destroyed) return false;
            this.toDestroy = true;
            doomed.push(this);
            return true;
        }
        _onPreDestroy(): void {}
        _destroyImmediate(): void {
            if (this.destroyed) throw new Error('The object has been destroyed already.');
            this._onPreDestroy();
            const fields = this as any;
            for (const key of Object.keys(fields)) {
                if (typeof fields[key] === 'string') fields[key] = '';
                else if (typeof fields[key] === 'object' || typeof fields[key] === 'function')
                    fields[key] = null;
            }
            this.destroyed = true;
        }
    }

    class Target extends CCObject implements Emitter {
        listeners: { type: string; callback: Callback; target: unknown }[] = [];
        on(type: string, callback: Callback, target?: unknown): void {
            this.listeners = this.listeners.concat({ type, callback, target });
            counts.listeners++;
        }
        off(type: string, callback: Callback, target?: unknown): void {
            const kept = this.listeners.filter(
                (l) => l.type !== type || l.callback !== callback || l.target !== target,
            );
            counts.listeners -= this.listeners.length - kept.length;
            this.listeners = kept;
        }
        emit(type: string, event?: unknown): void {
            for (const l of this.listeners) if (l.type === type) l.callback.call(l.target, event);
        }
    }

    class Component extends CCObject implements RealComponent {
        static __values__ = ['node', 'enabled'];
        node: Node = null!;
        enabled = true;
        loaded = false;
        started = false;
        getComponent(Class: any): any {
            return this.node.getComponent(Class);
        }
        _onPreDestroy(): void {
            setRunning(this, false);
            if (this.loaded) call(this, 'onDestroy');
            if (!this.node.destroying) this.node.components.splice(this.node.components.indexOf(this), 1);
        }
    }

    class Node extends Target implements RealNode {
        static EventType = {
            NODE_DESTROYED: 'node-destroyed',
            TOUCH_START: 'touchstart',
            TOUCH_END: 'touchend',
            TOUCH_CANCEL: 'touchcancel',
        };
        readonly children: Node[] = [];
        readonly components: Component[] = [];
        position = [0, 0, 0];
        scale = [1, 1, 1];
        rotation = [0, 0, 0, 1];
        activeInHierarchy = false;
        destroying = false;
        isScene = false;
        turn = 0;
        isActive = true;
        above: Node | null = null;

        constructor(public name = '') {
            super();
            counts.nodes++;
        }
        get parent(): Node | null {
            return this.above;
        }
        set parent(parent: Node | null) {
            const old = this.above;
            if (old === parent) return;
            if (old && !old.destroying) old.children.splice(old.children.indexOf(this), 1);
            this.above = parent;
            if (parent) parent.children.push(this);
            refresh(this);
        }
        get active(): boolean {
            return this.isActive;
        }
        set active(active: boolean) {
            this.isActive = active;
            refresh(this);
        }
        get angle(): number {
            return this.turn;
        }
        set angle(angle: number) {
            this.turn = angle;
            counts.writes++;
        }
        setPosition(x: number, y: number, z = this.position[2]): void {
            this.position = [x, y, z];
            counts.writes++;
        }
        setScale(x: number, y: number, z = this.scale[2]): void {
            this.scale = [x, y, z];
            counts.writes++;
        }
        setRotation(x: number, y: number, z: number, w: number): void {
            this.rotation = [x, y, z, w];
            counts.writes++;
        }
        getComponents(Class: any): any[] {
            return this.components.filter((component) => component instanceof Class);
        }
        getComponent(Class: any): any {
            return this.getComponents(Class)[0] || null;
        }
        addComponent(Class: any): any {
            const component = new Class();
            component.node = this;
            this.components.push(component);
            if (this.activeInHierarchy) load([component]);
            return component;
        }
        destroy(): boolean {
            if (!super.destroy()) return false;
            this.active = false;
            return true;
        }
        _onPreDestroy(): void {
            this.destroying = true;
            const parent = this.above;
            const leaveParent = () => {
                if (parent && !parent.destroying) parent.children.splice(parent.children.indexOf(this), 1);
            };
            if (generation === 3) {
                leaveParent();
                this.emit('node-destroyed', this);
            }
            for (let i = 0; i < this.children.length; i++) this.children[i]._destroyImmediate();
            for (let i = 0; i < this.components.length; i++) this.components[i]._destroyImmediate();
            if (generation === 2) leaveParent();
            counts.listeners -= this.listeners.length;
            counts.nodes--;
        }
    }

    class Prefab extends CCObject {
        data: Node = null!;
    }

    class Color {
        constructor(
            public r = 0,
            public g = 0,
            public b = 0,
            public a = 255,
        ) {}
        clone(): Color {
            return new Color().set(this);
        }
        equals(other: Color): boolean {
            return JSON.stringify(this) === JSON.stringify(other);
        }
        set(other: Color): this {
            return Object.assign(this, other);
        }
    }

    class Label extends Component {
        string = '';
    }

    /** Records the calls since the last `clear`. */
    class Graphics extends Component {
        calls: string[] = [];
        clear(): void {
            this.calls = [];
        }
    }
    for (const name of ['rect', 'circle', 'moveTo', 'lineTo', 'close', 'fill']) {
        (Graphics.prototype as any)[name] = function (this: Graphics) {
            this.calls.push(name);
        };
    }

    function call(component: any, hook: string, dt?: number): void {
        if (typeof component[hook] === 'function') component[hook](dt);
    }

    function setRunning(component: Component, on: boolean): void {
        if (running.indexOf(component) >= 0 === on) return;
        running = on ? running.concat(component) : running.filter((other) => other !== component);
        call(component, on ? 'onEnable' : 'onDisable');
    }

    /** Every `__preload` runs before any `onLoad`, and every `onLoad` before any `onEnable`. */
    function load(components: Component[]): void {
        const fresh = components.filter((component) => !component.loaded);
        for (const component of fresh) component.loaded = true;
        for (const component of fresh) call(component, '__preload');
        for (const component of fresh) call(component, 'onLoad');
        for (const component of components) if (component.node.activeInHierarchy) setRunning(component, true);
    }

    function refresh(top: Node): void {
        const loading: Component[] = [];
        (function visit(node: Node) {
            const on = node.isActive && (node.isScene || (!!node.above && node.above.activeInHierarchy));
            if (on === node.activeInHierarchy) return;
            node.activeInHierarchy = on;
            for (const component of node.components.slice()) {
                if (on) loading.push(component);
                else setRunning(component, false);
            }
            node.children.slice().forEach(visit);
        })(top);
        load(loading);
    }

    function destroyDoomed(): void {
        for (const object of doomed.splice(0)) if (!object.destroyed) object._destroyImmediate();
    }

    function copyOf(value: any): any {
        return value instanceof Color ? value.clone() : Array.isArray(value) ? value.map(copyOf) : value;
    }

    function cloneNode(original: Node): Node {
        const node = new Node(original.name);
        node.isActive = original.isActive;
        for (const from of original.components as any[]) {
            const to = node.addComponent(from.constructor);
            for (const key of from.constructor.__values__) if (key !== 'node') to[key] = copyOf(from[key]);
        }
        for (const child of original.children) cloneNode(child).parent = node;
        return node;
    }

    /** Builds a scene or a prefab from its file. `assets` holds the other files, by UUID. */
    function deserialize(items: any[], assets: Record<string, any[]>): any {
        const builtIn: Record<string, any> = {
            'cc.Node': Node,
            'cc.Scene': Node,
            'cc.Prefab': Prefab,
            'cc.Label': Label,
            'cc.Graphics': Graphics,
        };
        const objects = items.map((item) => {
            const isOurs = item.__type__.indexOf('cc.') !== 0;
            const Class = isOurs
                ? classes[item.__type__]
                : builtIn[item.__type__] || (item.node ? Component : Object);
            if (!Class) throw new Error('No script has the id ' + item.__type__);
            return new Class();
        });
        const resolve = (value: any): any => {
            if (value && value.__id__ !== undefined) return objects[value.__id__];
            if (value && value.__uuid__) return loadAsset(value.__uuid__, assets);
            return value && value.__type__ === 'cc.Color'
                ? new Color(value.r, value.g, value.b, value.a)
                : value;
        };
        items.forEach((item, i) => {
            const object = objects[i];
            if (object instanceof Node) {
                object.name = item._name;
                object.above = resolve(item._parent);
                for (const child of item._children) object.children.push(resolve(child));
                for (const component of item._components) object.components.push(resolve(component));
            } else if (object.constructor !== Object || item.scene) {
                const declared = item.__type__.indexOf('cc.') === 0 ? null : object.constructor.__values__;
                for (const key of Object.keys(item).filter((name) => name[0] !== '_')) {
                    if (declared && declared.indexOf(key) < 0) throw new Error(key + ' is no @property.');
                    object[key] = resolve(item[key]);
                }
            }
        });
        return objects[0];
    }

    const cache: Record<string, unknown> = {};
    function loadAsset(uuid: string, assets: Record<string, any[]>): unknown {
        return cache[uuid] || (cache[uuid] = deserialize(assets[uuid], assets));
    }

    function ccclass(Class: any): any {
        if (typeof Class !== 'function') return ccclass;
        Class.__values__ = Class.__values__.concat(
            Object.prototype.hasOwnProperty.call(Class.prototype, '__own') ? Class.prototype.__own : [],
        );
        classes[scriptId] = Class;
    }

    function property(target: any, key?: string): any {
        if (typeof key !== 'string') return property;
        if (!Object.prototype.hasOwnProperty.call(target, '__own')) target.__own = [];
        target.__own.push(key);
    }

    const input = new Target();
    const keys = { left: 37, right: 39, a: 65, d: 68, space: 32 };
    const inputEvents = { EventType: { ...Node.EventType, KEY_DOWN: 'keydown', KEY_UP: 'keyup' } };
    let scene: Node | null = null;

    return {
        Node,
        Component,
        Prefab,
        Color,
        Label,
        Graphics,
        _decorator: { ccclass, property },
        _RF: { push: (id: string) => void (scriptId = id) },
        isValid: (object: any, strict?: boolean) =>
            !!object && !object.destroyed && !(strict && object.toDestroy),
        instantiate(original: any): any {
            counts.instantiated++;
            const node = original instanceof Prefab ? original.data : original;
            return node instanceof Node ? cloneNode(node) : {};
        },
        input,
        systemEvent: input,
        Input: inputEvents,
        SystemEvent: inputEvents,
        KeyCode: {
            ARROW_LEFT: keys.left,
            ARROW_RIGHT: keys.right,
            KEY_A: keys.a,
            KEY_D: keys.d,
            SPACE: keys.space,
        },
        macro: { KEY: keys },
        view: { getVisibleSize: () => ({ width: 960, height: 640 }) },

        // What follows is for the tests, and is not the engine's API.
        counts,
        deserialize,
        /** Destroys the running scene at once, and starts `next`. */
        runScene(next = new Node('scene')): Node {
            if (scene) scene.destroy();
            destroyDoomed();
            scene = next;
            next.isScene = true;
            refresh(next);
            return next;
        },
        tick(frames = 1, dt = 1 / 60): void {
            for (let frame = 0; frame < frames; frame++) {
                for (const component of running.filter((each) => !each.started)) {
                    component.started = true;
                    call(component, 'start');
                }
                for (const hook of ['update', 'lateUpdate']) {
                    for (const component of running)
                        if (running.indexOf(component) >= 0) call(component, hook, dt);
                }
                destroyDoomed();
            }
        },
    };
}
