/** @internal In the order of their numbers on the wire. */
export const DISCONNECT_CODES: DisconnectCode[] = [
    'closed',
    'lost',
    'timeout',
    'kicked',
    'refused',
    'full',
    'replaced',
    'mismatch',
    'malformed',
    'unknown-packet',
    'wrong-direction',
    'too-large',
    'too-fast',
    'too-slow',
    'handler-failed',
];

/** The kind of cause that ended a connection. docs/networking/limits.md explains each. */
export type DisconnectCode =
    | 'closed'
    | 'lost'
    | 'timeout'
    | 'kicked'
    | 'refused'
    | 'full'
    | 'replaced'
    | 'mismatch'
    | 'malformed'
    | 'unknown-packet'
    | 'wrong-direction'
    | 'too-large'
    | 'too-fast'
    | 'too-slow'
    | 'handler-failed';

/** Why a connection ended, as a code to switch on and a sentence to log. */
export interface DisconnectReason {
    /** The kind of cause. `'lost'` and `'timeout'` are those after which connecting again may help. */
    readonly code: DisconnectCode;
    /** The cause as a sentence. It may come from the other side: show it as text, never as markup. */
    readonly message: string;
}
