package dev.weft.linkage.link;

/**
 * What speaks for and against an inclusion being a foreign key. Each feature runs from 0 to 1.
 *
 * @param inclusion the share of referring rows that find their key
 * @param coverage the share of the key's values that are referred to
 * @param name how far the referring columns are named after the key or its table
 * @param referenceName whether they are named like references to anything
 * @param rarity how unlikely the values are to lie in the key by accident: high for text, none for a counter
 * @param rangeFit how far many numbers span the same range as the key
 * @param keyRank how far the key is the one by which its table is known
 * @param ownKey whether the referring column is the identifier of its own table
 * @param hierarchy whether a table refers to itself, and has a few rows that refer to nothing
 * @param sameSource whether both tables lie in one store
 * @param keyRefers whether all of the key refers on to other tables
 * @param unclaimed whether no other table is known to refer to the key's table
 */
record Features(
        double inclusion,
        double coverage,
        double name,
        double referenceName,
        double rarity,
        double rangeFit,
        double keyRank,
        double ownKey,
        double hierarchy,
        double sameSource,
        double keyRefers,
        double unclaimed) {

    /** These features, with the two that depend on the other links. */
    Features among(boolean keyRefersOn, boolean keyIsUnclaimed) {
        return new Features(
                inclusion,
                coverage,
                name,
                referenceName,
                rarity,
                rangeFit,
                keyRank,
                ownKey,
                hierarchy,
                sameSource,
                keyRefersOn ? 1 : 0,
                keyIsUnclaimed ? 1 : 0);
    }
}
