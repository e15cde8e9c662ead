package dev.weft.benchmarks.differential;

/** Which tables the queries of a run read, and where they run. */
public enum Mode {
    /** The stores that answer within milliseconds. */
    QUICK,
    /** All stores. */
    STORES,
    /** Trino is the engine. Queries read the stores that it has catalogs for, and small tables that must travel there. */
    ENGINE;

    boolean reads(Table table) {
        return switch (this) {
            case QUICK -> table.store() != Store.MARIA && table.store() != Store.TRINO;
            case STORES -> true;
            case ENGINE -> table.store().hasCatalog() || table.rows() == Table.TINY;
        };
    }
}
