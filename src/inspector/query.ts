import { registeredTypes } from '../core/index';
import type { Entity, TypeInfo } from '../core/index';

/** What the text of a search asks for. */
interface Query {
    /** The ids to choose from; empty for any. */
    eids: number[];
    unknownNames: string[];
    test(entity: Entity): boolean;
}

/** Makes full-width digits and signs, which Chinese keyboards type, the usual ones. */
export function normalize(text: string): string {
    return text.replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}

/** Reads words parted by spaces or commas: `Name`, `!Name`, `"A name"` and `#12`. */
export function parseQuery(text: string): Query {
    const eids: number[] = [];
    const unknownNames: string[] = [];
    const terms: { types: TypeInfo[]; wanted: boolean }[] = [];
    for (const word of normalize(text).match(/[!-]?"[^"]*"|[^\s,、]+/g) || []) {
        const name = word.replace(/^[!-]/, '').replace(/^"(.*)"$/, '$1');
        if (/^#?\d+$/.test(word)) eids.push(Number(word.replace('#', '')));
        else if (name !== '' && name !== '#') {
            const types = typesNamed(name);
            if (types.length === 0) unknownNames.push(name);
            terms.push({ types, wanted: !/^[!-]/.test(word) });
        }
    }
    return {
        eids,
        unknownNames,
        test: (entity) => terms.every((term) => term.types.some((t) => entity.has(t.handle)) === term.wanted),
    };
}

/** The type of exactly this name, or else those of this name in any case, or else those that contain it. */
function typesNamed(name: string): TypeInfo[] {
    const fold = (text: string): string => normalize(text).toLowerCase();
    const partial = registeredTypes().filter((type) => fold(type.name).indexOf(fold(name)) >= 0);
    const whole = partial.filter((type) => type.name.length === name.length);
    const exact = whole.filter((type) => type.name === name);
    return exact.length > 0 ? exact : whole.length > 0 ? whole : partial;
}
