/**
 * What a store must do to be queried. Start at {@link dev.weft.adapters.source.Source}. A store is one package that
 * implements it, and one {@link dev.weft.adapters.source.SourceProvider} line for {@code ServiceLoader}.
 */
@NullMarked
package dev.weft.adapters.source;

import org.jspecify.annotations.NullMarked;
