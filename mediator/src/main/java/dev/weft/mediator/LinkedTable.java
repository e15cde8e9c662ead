package dev.weft.mediator;

import dev.weft.adapters.data.TableName;

/**
 * A table in a drawing of links.
 *
 * @param store its source's place in {@code weft.yaml}, from 0, so that every drawing can give it the same look
 */
public record LinkedTable(TableName name, int store) {}
