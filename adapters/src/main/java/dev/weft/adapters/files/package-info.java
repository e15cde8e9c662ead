/**
 * A file, a folder or a glob as a source. {@link dev.weft.adapters.files.TableFiles} says which files make which
 * tables, each format's package reads one file, and {@link dev.weft.adapters.files.FileTable} joins a table's files.
 * {@link dev.weft.adapters.files.Copies} makes a repeated query fast.
 */
@NullMarked
package dev.weft.adapters.files;

import org.jspecify.annotations.NullMarked;
