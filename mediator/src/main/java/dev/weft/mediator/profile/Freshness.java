package dev.weft.mediator.profile;

import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.workspace.Config;

/** How well a stored profile fits its table now. */
enum Freshness {
    UNCHANGED,
    /** Few rows were written since the profile was made. They are counted from then, so small changes add up. */
    CHANGED_LITTLE,
    STALE;

    static Freshness of(StoredProfile stored, TableVersion version, TableSchema schema, Config config) {
        TableProfile profile = stored.profile();
        if (!describes(profile, schema)
                || !profile.typeLibrary().equals(config.types().digest())) {
            return STALE;
        }
        if (version.isUnchangedSince(stored.version())) {
            return UNCHANGED;
        }
        double allowed = config.changeThreshold() * (double) profile.rows();
        return version.rowsWrittenSince(stored.version()).stream().anyMatch(rows -> (double) rows <= allowed)
                ? CHANGED_LITTLE
                : STALE;
    }

    /** A table's version follows its rows; its comments, keys and visible columns can change without it. */
    private static boolean describes(TableProfile profile, TableSchema schema) {
        return profile.comment().equals(schema.comment())
                && profile.primaryKey().equals(schema.primaryKey())
                && profile.foreignKeys().equals(schema.foreignKeys())
                && profile.columns().stream()
                        .map(column -> new Column(column.name(), column.type(), "", column.mostly(), column.comment()))
                        .toList()
                        .equals(schema.columns().stream()
                                .map(column ->
                                        new Column(column.name(), column.type(), "", column.mostly(), column.comment()))
                                .toList());
    }
}
