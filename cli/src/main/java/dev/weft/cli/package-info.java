/**
 * The command line. Start at {@link dev.weft.cli.Main}. A command is one class, listed in {@code RootCommand}; one that
 * prints rows extends {@code RowsCommand}, and one that changes something {@code ChangeCommand}.
 */
@NullMarked
package dev.weft.cli;

import org.jspecify.annotations.NullMarked;
