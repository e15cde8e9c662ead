package dev.weft.mediator.sql;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.wording.Plurals;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.AliasNamespace;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.util.Util;

/** An item of {@code FROM} such as {@code t(a, b)}. Calcite's own wants a name for every column. */
final class ColumnAliases extends AliasNamespace {
    private final SqlValidatorImpl tables;

    ColumnAliases(SqlValidatorImpl validator, SqlCall item, SqlNode enclosing) {
        super(validator, item, enclosing);
        this.tables = validator;
    }

    @Override
    protected RelDataType validateImpl(RelDataType target) {
        SqlNode table = call.operand(0);
        RelDataType row = requireNonNull(tables.getNamespace(table)).getRowType();
        return Types.FACTORY.createStructType(
                row.getFieldList().stream().map(RelDataTypeField::getType).toList(),
                names(call.operand(1), Util.skip(call.getOperandList(), 2), row));
    }

    /** The aliases go to the first columns, and the rest keep their names. */
    static List<String> names(SqlIdentifier table, List<SqlNode> aliases, RelDataType row) {
        if (aliases.size() > row.getFieldCount()) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    table.getSimple() + " has " + Plurals.count(row.getFieldCount(), "column") + ", but is given "
                            + aliases.size() + " names for them.");
        }
        List<String> names = new ArrayList<>(SqlIdentifier.simpleNames(aliases));
        names.addAll(Util.skip(row.getFieldNames(), aliases.size()));
        return ColumnLabels.names(names.stream().map(ColumnLabels::label).toList());
    }
}
