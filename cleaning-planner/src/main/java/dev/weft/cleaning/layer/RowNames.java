package dev.weft.cleaning.layer;

import dev.weft.cleaning.key.RowKey;

/**
 * What follows a table's columns to say which row each is.
 *
 * @param written whether that is the key as one text and the row's occurrence, or else the key's parts
 */
record RowNames(RowKey key, boolean written) {}
