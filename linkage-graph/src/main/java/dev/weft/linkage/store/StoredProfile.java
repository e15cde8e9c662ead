package dev.weft.linkage.store;

import dev.weft.adapters.source.TableVersion;
import dev.weft.linkage.profile.TableProfile;
import org.jspecify.annotations.Nullable;

/**
 * A profile, and the state of the table that it was made from.
 *
 * @param version as the source gave it just before the table was read
 * @param corrections a digest of the corrections that the table was read with, or null if there were none
 */
public record StoredProfile(
        TableProfile profile,
        TableVersion version,
        @Nullable String corrections) {}
