import { EcsError } from '../../core/index';
import type { Entity } from '../../core/index';
import { nameOf } from '../../schema/index';
import { checkInWorld, checkName, show } from '../checks';
import type { Dependency, InjectionSite } from '../injection/dependency';
import type { Channel } from './channel';
import { Channels, checkMessageClass } from './channels';
import { MessageReader, stableNameOf } from './reader';
import type { MessageClass } from './recycler';

/** Every owner reads under this name, so a second one is refused and a renamed system loses nothing. */
const OWNER = 'the owner';

/** The one reader that acts on the requests of a class, and answers them. */
export class RequestOwner<T extends object> extends MessageReader<T> {
    /** The entity on whose behalf the present request was made; null if there is none or it has died. */
    get from(): Entity | null {
        const current = this.$cursor.current;
        return current && current.from.get(this.$channel.world);
    }

    /** Answers the request that `next` last returned: fill in the result at once. If nobody asked, it is dropped. */
    answer<A extends object>(Class: MessageClass<A>): A {
        const request = this.$cursor.current;
        const requests = this.$channel;
        if (request === null) {
            throw new EcsError(
                'BAD_ANSWER',
                `answer(): no ${requests.name} request is being read. Call it after next() has returned one.`,
            );
        }
        const asker = requests.askers.get(request.asker) as Asker<T, A> | undefined;
        if (asker === undefined) return new Class();
        if (asker.$channel.recycler!.Class !== Class) {
            throw new EcsError(
                'BAD_ANSWER',
                `answer(): "${request.asker}" expects ${show(asker.$channel.recycler!.Class)} for its ${requests.name}, not ${show(Class)}. Answer with that class.`,
            );
        }
        const answer = asker.$channel.append();
        answer.target.setId(request.target.eid);
        answer.from.setId(request.from.eid);
        answer.ticket = this.$cursor.ticket;
        return answer.message as A;
    }
}

/** Sends requests of class `T`, and is a reader of the answers to them, and to no others. */
export class Asker<T extends object, A extends object> extends MessageReader<A> {
    /** The number of the request that `ask` last sent. To match an answer to it, keep it in a component. */
    lastTicket = 0;
    /** @internal */
    readonly $requests: Channel;

    /** @internal */
    constructor(requests: Channel, answers: Channel, name: string, site: InjectionSite) {
        super(answers, name, site);
        this.$requests = requests;
        requests.askers.set(name, this);
    }

    /**
     * Sends a request and returns it, to be filled in at once.
     * @param target The entity that it concerns.
     * @param from The entity that asks. The answer comes back with both.
     */
    ask(target?: Entity | null, from?: Entity | null): T {
        const requests = this.$requests;
        if (target) checkInWorld(target, requests.world, 'ask');
        if (from) checkInWorld(from, requests.world, 'ask');
        const envelope = requests.append();
        envelope.target.set(target);
        envelope.from.set(from);
        envelope.asker = this.$cursor.name!;
        this.lastTicket = requests.end;
        return envelope.message as T;
    }

    /** The entity that asked, for the answer that `next` last returned; null if there is none or it has died. */
    get from(): Entity | null {
        const current = this.$cursor.current;
        return current && current.from.get(this.$channel.world);
    }

    /** The number of the request that the answer which `next` last returned belongs to, or 0. */
    get ticket(): number {
        return this.$cursor.current ? this.$cursor.current.ticket : 0;
    }
}

/** The owner of the requests of this class, of which a world has one: `@inject(ownerOf(Damage))`. */
export function ownerOf<T extends object>(Class: MessageClass<T>): Dependency<RequestOwner<T>> {
    checkMessageClass(Class, 'ownerOf');
    return {
        resolveIn: (world, site) => new RequestOwner<T>(world.resource(Channels).of(Class), OWNER, site),
    };
}

/**
 * A sender of requests that gets answers: `@inject(askerOf(Buy, Receipt))`.
 * @param name What the answers find it by, also after a load. The default is the system's `systemName`.
 */
export function askerOf<T extends object, A extends object>(
    Request: MessageClass<T>,
    Answer: MessageClass<A>,
    name?: string,
): Dependency<Asker<T, A>> {
    checkMessageClass(Request, 'askerOf');
    checkMessageClass(Answer, 'askerOf');
    if (name !== undefined) checkName(name, 'askerOf');
    return {
        resolveIn(world, site) {
            const channels = world.resource(Channels);
            const asker = name || stableNameOf(site);
            const answers = channels.of(Answer, `${asker} for ${nameOf(Request)}`);
            return new Asker<T, A>(channels.of(Request), answers, asker, site);
        },
    };
}
