package dev.weft.adapters.inference;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;

/** A table no longer fits the inferred types that a query was planned on. */
public final class SchemaChange extends WeftException {
    private static final long serialVersionUID = 1L;

    public SchemaChange(TableName table) {
        super(ErrorCode.SCHEMA_CHANGED, table + " changed while Weft was reading it. Run the query again.");
    }
}
