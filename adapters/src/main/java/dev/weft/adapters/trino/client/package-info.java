/** Talks to a coordinator, for a source and for the engine alike. Start at {@code TrinoConnection}. */
@NullMarked
package dev.weft.adapters.trino.client;

import org.jspecify.annotations.NullMarked;
