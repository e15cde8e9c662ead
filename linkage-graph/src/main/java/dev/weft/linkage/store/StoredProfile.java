package dev.weft.linkage.store;

import dev.weft.adapters.source.TableVersion;
import dev.weft.linkage.profile.TableProfile;

/**
 * A profile, and the state of the table that it was made from.
 *
 * @param version as the source gave it just before the table was read
 */
public record StoredProfile(TableProfile profile, TableVersion version) {}
