package dev.weft.mediator.sql;

import dev.weft.adapters.type.Types;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.sql.syntax.ParsedQuery;
import dev.weft.mediator.sql.syntax.ParsedQuery.ColumnOrItem;
import dev.weft.mediator.sql.syntax.Places;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlAbstractConformance;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, over just the tables of one query. */
final class QueryValidator extends SqlValidatorImpl {
    private static final SqlConformance CONFORMANCE = new SqlAbstractConformance() {
        @Override
        public boolean isSortByAlias() {
            return false;
        }

        @Override
        public boolean isSortByOrdinal() {
            return true;
        }
    };

    private final ParsedQuery query;
    private final List<String> knownColumns;

    private QueryValidator(ParsedQuery query, CalciteCatalogReader tables, List<String> knownColumns) {
        super(
                SqlStdOperatorTable.instance(),
                tables,
                Types.FACTORY,
                Config.DEFAULT
                        .withConformance(CONFORMANCE)
                        .withIdentifierExpansion(true)
                        .withCallRewrite(false)
                        .withTypeCoercionEnabled(false));
        this.query = query;
        this.knownColumns = knownColumns;
    }

    /** A validator for a query whose table references, in order, stand for these plans. */
    static QueryValidator of(ParsedQuery query, List<RelNode> tables) {
        List<String> columns = new ArrayList<>();
        tables.forEach(table -> columns.addAll(table.getRowType().getFieldNames()));
        ColumnReferences.shorten(query, columns);
        CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
        for (int i = 0; i < tables.size(); i++) {
            schema.add("table#" + i, new PlannedTable(tables.get(i)));
            ColumnReferences.rename(query.tables().get(i).name(), List.of(new Name("table#" + i, true)));
        }
        query.columnAliases().forEach(name -> columns.add(name.getSimple()));
        CalciteCatalogReader reader = new CalciteCatalogReader(
                schema,
                new NameMatcher(query.columns()),
                List.of(List.of()),
                Types.FACTORY,
                CalciteConnectionConfig.DEFAULT) {};
        return new QueryValidator(query, reader, columns);
    }

    SqlNode validate() {
        try {
            return validate(query.root());
        } catch (CalciteContextException e) {
            throw Places.at(
                    query.text(),
                    new SqlParserPos(e.getPosLine(), e.getPosColumn()),
                    ValidationFailures.translate(e, knownColumns));
        }
    }

    /** Names such as {@code user} are columns, not functions. */
    @Override
    public @Nullable SqlCall makeNullaryCall(SqlIdentifier identifier) {
        return null;
    }

    @Override
    protected void validateWhereClause(SqlSelect select) {
        new JoinColumns(this).expand(select);
        super.validateWhereClause(select);
    }

    @Override
    protected void validateGroupClause(SqlSelect select) {
        SqlNodeList keys = select.getGroup();
        if (keys != null) {
            SqlValidatorScope input = getWhereScope(select);
            select.setGroupBy((SqlNodeList) keys.accept(new SqlShuttle() {
                @Override
                public SqlNode visit(SqlIdentifier name) {
                    return name instanceof ColumnOrItem key
                                    && !(input instanceof ListScope list
                                            && list.getChildren().stream()
                                                    .anyMatch(table -> getCatalogReader()
                                                                    .nameMatcher()
                                                                    .field(table.getRowType(), key.getSimple())
                                                            != null))
                            ? key.item()
                            : name;
                }
            }));
        }
        super.validateGroupClause(select);
    }

    /** A table whose plan is already made. */
    private static final class PlannedTable extends AbstractTable implements TranslatableTable {
        private final RelNode plan;

        PlannedTable(RelNode plan) {
            this.plan = plan;
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory factory) {
            return plan.getRowType();
        }

        @Override
        public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
            return plan;
        }
    }
}
