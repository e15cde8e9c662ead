package dev.weft.adapters.source;

import dev.weft.adapters.data.TableName;
import java.util.List;

/** A foreign key that the store declares. */
public record ForeignKey(List<String> columns, TableName target, List<String> targetColumns) {}
